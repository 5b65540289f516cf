from django.urls import path

from missions.importing import views

urlpatterns = [
    path("enemies/", views.profiles, name="profiles"),
    path("enemies/import/", views.import_units, name="import_units"),
    path("enemies/import/template.<slug:extension>", views.template, name="units_template"),
]
