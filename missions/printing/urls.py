from django.urls import path

from missions.printing import views

urlpatterns = [
    path("missions/<int:pk>/print/players/", views.briefing, name="print_briefing"),
    path("missions/<int:pk>/print/master/", views.masters_briefing, name="print_masters_briefing"),
    path("missions/<int:pk>/print/kit/", views.kit, name="print_kit"),
    path("enemies/print/", views.enemies, name="print_enemies"),
]
