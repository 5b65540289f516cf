from django.urls import path

from missions.scenes import views

urlpatterns = [
    path("missions/<int:pk>/scenes/", views.scenes, name="scenes"),
    path("missions/<int:pk>/new-scene/", views.edit, name="new_scene"),
    path("missions/<int:pk>/scenes/<slug:key>/", views.edit, name="edit_scene"),
]
