from django.urls import include, path

from skirmish import printing, views
from skirmish.squads import views as squads

_routes = [
    path("", views.index, name="index"),
    path("history.<slug:extension>", views.export, name="export_all"),
    path("join/<slug:token>/", views.invitation, name="invitation"),
    path("<int:pk>/", views.skirmish_page, name="skirmish"),
    path("<int:pk>/draw/", views.draw_again, name="draw_again"),
    path("<int:pk>/kit/", printing.kit, name="kit"),
    path("<int:pk>/start/", views.start, name="start"),
    path("<int:pk>/finish/", views.finish, name="finish"),
    path("<int:pk>/give-up/", views.finish, {"give_up": True}, name="give_up"),
    path("<int:pk>/delete/", views.delete_skirmish, name="delete"),
    path("<int:pk>/link/", views.replace_invitation, name="replace_invitation"),
    path("<int:pk>/remove/", views.remove_player, name="remove_player"),
    path("<int:pk>/history.<slug:extension>", views.export, name="export"),
    path("ready-made/<slug:key>/", squads.ready_made_squad, name="ready_made"),
    path("squads/new/", squads.new_squad, name="new_squad"),
    path("squads/type/", squads.type_squad, name="type_squad"),
    path("squads/<int:pk>/", squads.squad_page, name="squad"),
    path("squads/<int:pk>/lines/", squads.squad_lines, name="squad_lines"),
    path("squads/<int:pk>/delete/", squads.delete_squad, name="delete_squad"),
    path("squads/<int:pk>/follower/", squads.new_follower, name="new_follower"),
    path("fighters/<int:pk>/", squads.edit_fighter, name="edit_fighter"),
    path("fighters/<int:pk>/delete/", squads.delete_follower, name="delete_follower"),
]

app_name = "skirmish"
urlpatterns = [path("skirmish/", include(_routes))]
