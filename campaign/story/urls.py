from django.urls import include, path

from campaign.story import views

of_a_campaign = [
    path("story/", views.story, name="the_story"),
    path("story/new/", views.edit_passage, name="new_passage"),
    path("story/<int:passage>/", views.edit_passage, name="edit_passage"),
    path("story/change/", views.change, name="change_story"),
    path("journal/", views.read_journal, name="journal"),
    path("missions/<int:planned>/story/", views.mission_story, name="mission_story"),
    path("pictures/<slug:tag>/", views.picture, name="picture"),
]
urlpatterns = [
    path("campaigns/<int:pk>/", include(of_a_campaign)),
    path("screen/<slug:token>/pictures/<slug:tag>/", views.screen_picture, name="screen_picture"),
]
