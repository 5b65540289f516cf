from django.urls import path

from characters.tables import views
from characters.views import preview_ability

app_name = "characters"
urlpatterns = [
    path("abilities/preview/", preview_ability, name="preview_ability"),
    path("tables/", views.index, name="tables"),
    path("tables/<int:pk>/", views.edit_table, name="edit_table"),
    path("tables/<int:pk>/rows/<int:face>/", views.edit_row, name="edit_row"),
    path("tables/<int:pk>/copy/", views.copy_table, name="copy_table"),
    path("tables/<int:pk>/delete/", views.delete_table, name="delete_table"),
]
