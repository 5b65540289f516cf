from django.urls import path

from stratagems import views
from stratagems.printing import views as printing

app_name = "stratagems"
urlpatterns = [
    path("cards/", views.index, name="index"),
    path("cards/starter/", views.add_starter, name="add_starter"),
    path("cards/new/", views.edit_card, name="new_card"),
    path("cards/preview/", views.preview, name="preview"),
    path("cards/print/", printing.library, name="print_cards"),
    path("cards/<int:pk>/", views.edit_card, name="edit_card"),
    path("cards/<int:pk>/copy/", views.copy_card, name="copy_card"),
    path("cards/<int:pk>/delete/", views.delete_card, name="delete_card"),
    path("decks/new/", views.edit_deck, name="new_deck"),
    path("decks/<int:pk>/", views.edit_deck, name="edit_deck"),
    path("decks/<int:pk>/print/", printing.deck, name="print_deck"),
    path("decks/<int:pk>/copy/", views.copy_deck, name="copy_deck"),
    path("decks/<int:pk>/delete/", views.delete_deck, name="delete_deck"),
]
