from django.urls import path

from campaign.home import deletion_views as views

urlpatterns = [
    path("campaigns/<int:pk>/delete/", views.delete, name="delete"),
    path("campaigns/<int:pk>/recover/", views.recover, name="recover"),
    # feed.js has this address.
    path("left/", views.left, name="left"),
]
