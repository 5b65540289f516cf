from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from drappello.backups.folder import database, is_laptop
from drappello.database import read_only_part
from jobs.models import Job
from jobs.services import worker_alive


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": _database_alive(), "worker": worker_alive()}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


def _database_alive() -> bool:
    try:
        Job.objects.exists()
    except DatabaseError:
        return False
    return not (is_laptop() and read_only_part(database()))
