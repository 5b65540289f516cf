from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.access import master
from missions.pictures.services import response
from missions.pictures.uses import in_library_of


@require_safe
def picture(request: HttpRequest, tag: str) -> HttpResponse:
    return response(tag, allowed=in_library_of(master(request), tag))
