from django.urls import path

from missions.boards import views

urlpatterns = [
    path("missions/<int:pk>/board/", views.edit, name="board"),
    path("missions/<int:pk>/board/preview/", views.preview, name="board_preview"),
    path("missions/<int:pk>/board/map/", views.setup_map, name="board_map"),
]
