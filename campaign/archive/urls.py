from django.urls import path

from campaign.archive import views

urlpatterns = [path("campaigns/import/", views.upload, name="import")]
