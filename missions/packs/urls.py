from django.urls import path

from missions.packs import views

urlpatterns = [
    path("packs/", views.packs, name="packs"),
    path("packs/export/", views.export, name="export_pack"),
]
