from django.urls import URLPattern

app_name = "stratagems"
urlpatterns: list[URLPattern] = []
