from django.urls import URLPattern

app_name = "skirmish"
urlpatterns: list[URLPattern] = []
