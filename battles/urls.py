from django.urls import path

from battles.first_fight.views import first_fight
from battles.live.endpoints import poll
from battles.pages import views
from battles.pages.full_log import full_log

app_name = "battles"
urlpatterns = [
    path("battles/<int:pk>/", views.battle_page, name="battle"),
    path("battles/<int:pk>/log/", full_log, name="log"),
    path("battles/<int:pk>/newcomer/", views.newcomer, name="newcomer"),
    path("battles/<int:pk>/pause/", views.pause, name="pause"),
    path("battles/<int:pk>/photo/", views.photo, name="photo"),
    path("battles/tip/", views.tip, name="tip"),
    path("first-fight/", first_fight, name="first_fight"),
    path("live/<slug:topic>/<slug:key>/", poll, name="feed"),
]
