from django.urls import include, path

from campaign.printing import views

of_a_campaign = [
    path("", views.index, name="printing"),
    path("party/", views.party, name="print_party"),
    path("party/<int:number>/", views.sheet, name="print_sheet"),
    path("party/kit/", views.party_kit, name="print_party_kit"),
    path("blank/", views.blank_sheet, name="print_blank"),
    path("stages/<int:number>/", views.stage_briefing, name="print_stage"),
    path("stages/<int:number>/kit/", views.stage_kit, name="print_stage_kit"),
    path("missions/<int:planned>/kit/", views.kit, name="print_kit"),
    path("missions/<int:planned>/players/", views.briefing, name="print_briefing"),
    path("missions/<int:planned>/master/", views.masters_briefing, name="print_masters_briefing"),
    path("missions/<int:planned>/enemies/", views.enemies, name="print_enemies"),
    path("missions/<int:planned>/deck/", views.deck, name="print_deck"),
]

urlpatterns = [path("campaigns/<int:pk>/print/", include(of_a_campaign))]
