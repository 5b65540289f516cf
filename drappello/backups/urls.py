from django.urls import path

from drappello.backups import views

app_name = "backups"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.make, name="make"),
    path("upload/", views.upload, name="upload"),
    path("<str:name>/download/", views.download, name="download"),
    path("<str:name>/restore/", views.restore, name="restore"),
    path("<str:name>/delete/", views.delete, name="delete"),
]
