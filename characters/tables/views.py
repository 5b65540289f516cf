from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import master, owned
from accounts.library_views import delete_view
from characters.models import Kind, Table
from characters.services import tables
from characters.tables.forms import RowEditor, TableForm
from common.pages import name_is_free, posted, saved
from common.search import search

TO_A_PAGE = 24


def _words(table: Table) -> list[object]:
    return [table, table.get_kind_display(), *(row.name for row in table.rows.all())]


def index(request: HttpRequest) -> HttpResponse:
    owner = master(request)
    every = (table for kind in Kind for table in tables.tables_of(owner, kind).prefetch_related("rows"))
    found = search(request.GET, every, _words, TO_A_PAGE)
    return render(request, "characters/tables.html", {"found": found})


@require_POST
def copy_table(request: HttpRequest, pk: int) -> HttpResponse:
    owner = master(request)
    table = get_object_or_404(Table, Q(owner=owner) | Q(standard=True), pk=pk)
    return redirect("characters:edit_table", tables.copy_table(table, owner).pk)


def edit_table(request: HttpRequest, pk: int) -> HttpResponse:
    form = TableForm(posted(request), owned(request, Table, pk))
    if form.is_valid() and name_is_free(form, form.table) and saved(request, form, form.save):
        return redirect("characters:edit_table", pk)
    return render(request, "characters/table.html", {"form": form, "table": form.table})


def edit_row(request: HttpRequest, pk: int, face: int) -> HttpResponse:
    editor = RowEditor(posted(request), get_object_or_404(owned(request, Table, pk).rows, face=face))
    back = reverse("characters:edit_table", args=[pk])
    if editor.is_valid() and saved(request, editor.form, editor.save):
        return redirect(back)
    return render(request, "characters/row.html", {"editor": editor, "back": back})


delete_table = delete_view(Table, tables.delete_table, "characters:tables")
