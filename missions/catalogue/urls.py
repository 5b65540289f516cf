from django.urls import path

from missions.catalogue import views

urlpatterns = [
    path("catalogue/", views.catalogue, name="catalogue"),
    path("catalogue/load/", views.load, name="load_catalogue"),
    path("catalogue/delete/", views.delete, name="delete_catalogue"),
    path("catalogue/<int:pk>/", views.datasheet, name="datasheet"),
]
