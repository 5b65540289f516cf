from django.urls import include, path

from campaign.forecasts import views

of_a_mission = [
    path("", views.forecast, name="forecast"),
    path("balance/", views.balance, name="balance"),
    path("steer/", views.steer, name="steer_forecast"),
    path("game/", views.sample_game, name="sample_game"),
]

urlpatterns = [
    path("missions/<int:mission>/forecast/", views.choose_party, name="forecast_party"),
    path("campaigns/<int:pk>/forecasts/<int:mission>/", include(of_a_mission)),
]
