from django.urls import path

from rulebook import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/terms/", views.terms, name="rules_terms"),
    path("rules/summary/", views.summary, name="rules_summary"),
]
