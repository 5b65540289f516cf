from django.urls import path

from missions.notation import views

urlpatterns = [
    path("enemies/type/", views.type_enemies, name="type_enemies"),
    path("enemies/lines/", views.library_lines, name="library_lines"),
    path("enemies/<int:pk>/lines/", views.enemy_lines, name="enemy_lines"),
    path("missions/<int:pk>/lines/", views.mission_lines, name="mission_lines"),
]
