from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.access import user_of
from accounts.models import User
from benchmarks.floor import PATH
from drappello import urls


@require_POST
def floor(request: HttpRequest) -> HttpResponse:
    written = User.objects.filter(pk=user_of(request).pk).update(last_login=timezone.now())
    return HttpResponse(str(written))


urlpatterns = [path(PATH.removeprefix("/"), floor), *urls.urlpatterns]
