from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularJSONAPIView

from accounts.token_views import api_reference
from accounts.veils import permission_denied
from drappello.admin import site
from drappello.api_errors import no_such_route
from drappello.health import healthz
from drappello.home import home
from drappello.look import look

api: list[URLPattern | URLResolver] = [
    path("", include("battles.api")),
    path("", include("campaign.api")),
    path("", include("missions.api")),
    path("", include("stratagems.api")),
    path("schema/", SpectacularJSONAPIView.as_view(schema=None), name="schema"),
    path("docs/", api_reference, name="reference"),
]

urlpatterns = [
    path("", home, name="home"),
    path("look/", login_not_required(look), name="look"),
    path("healthz", healthz, name="healthz"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("accounts/", include("accounts.urls")),
    path("backups/", include("drappello.backups.urls")),
    path("admin/", site.urls),
    path("api/v1/", include((api, "api"))),
    re_path(r"^api/", no_such_route, name="api_not_found"),
    path("", include("rulebook.urls")),
    path("", include("stratagems.urls")),
    path("", include("characters.urls")),
    path("", include("missions.urls")),
    path("", include("battles.urls")),
    path("", include("skirmish.urls")),
    path("", include("campaign.urls")),
]

handler403 = permission_denied
