from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from drappello.admin import site
from drappello.health import healthz

api = [
    path("", include("battles.api")),
    path("", include("campaign.api")),
]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("accounts/", include("accounts.urls")),
    path("admin/", site.urls),
    path("api/v1/", include((api, "api"))),
    path("", include("drappello.rulebook.urls")),
    path("", include("stratagems.urls")),
    path("", include("characters.urls")),
    path("", include("missions.urls")),
    path("", include("battles.urls")),
    path("", include("campaign.urls")),
]
