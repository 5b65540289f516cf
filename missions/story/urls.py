from django.urls import path

from missions.story import views

urlpatterns = [
    path("missions/<int:pk>/story/", views.story, name="story"),
    path("missions/<int:pk>/rewards/new/", views.prize, name="new_prize"),
    path("missions/<int:pk>/rewards/<slug:key>/edit/", views.prize, name="edit_prize"),
]
