from django.urls import include, path

from missions import views
from missions.pictures.views import picture

app_name = "missions"
urlpatterns = [
    path("missions/", views.index, name="index"),
    path("missions/starter/", views.add_starter, name="add_starter"),
    path("missions/new/", views.edit_mission, name="new"),
    path("missions/<int:pk>/", views.edit_mission, name="edit"),
    path("missions/<int:pk>/copy/", views.copy_mission, name="copy"),
    path("missions/<int:pk>/delete/", views.delete_mission, name="delete"),
    path("enemies/new/", views.edit_profile, name="new_profile"),
    path("enemies/<int:pk>/", views.edit_profile, name="edit_profile"),
    path("enemies/<int:pk>/copy/", views.copy_profile, name="copy_profile"),
    path("enemies/<int:pk>/delete/", views.delete_profile, name="delete_profile"),
    path("secondaries/", views.secondaries, name="secondaries"),
    path("secondaries/new/", views.edit_secondary, name="new_secondary"),
    path("secondaries/<int:pk>/", views.edit_secondary, name="edit_secondary"),
    path("secondaries/<int:pk>/delete/", views.delete_secondary, name="delete_secondary"),
    path("pictures/<slug:tag>/", picture, name="picture"),
    path("", include("missions.boards.urls")),
    path("", include("missions.catalogue.urls")),
    path("", include("missions.importing.urls")),
    path("", include("missions.notation.urls")),
    path("", include("missions.packs.urls")),
    path("", include("missions.printing.urls")),
    path("", include("missions.scenes.urls")),
    path("", include("missions.story.urls")),
]
