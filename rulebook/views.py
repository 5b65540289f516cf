from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import visitor_of
from common.content import read_content
from common.paper import pdf_response
from rulebook.book import chapters
from rulebook.in_play import modules_in_play
from rulebook.meanings import meanings
from rulebook.search_words import search_words
from rulebook.summary import print_summary


@login_not_required
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    on, words = modules_in_play(visitor_of(request)), search_words()
    book = [(one, [(line, words.get(line.id, "")) for line in one.lines]) for one in chapters(get_language())]
    context = {
        "how": read_content("rulebook", "how_to_play"),
        "core": [entry for entry in book if not entry[0].optional],
        "on": [entry for entry in book if entry[0].module in on],
        "off": [entry for entry in book if entry[0].optional and entry[0].module not in on],
    }
    return render(request, "rulebook/rules.html", context)


@login_not_required
@require_safe
def summary(request: HttpRequest) -> HttpResponse:
    return pdf_response(request, print_summary(get_language()), _("The rules on one page"))


@login_not_required
@require_safe
def terms(_request: HttpRequest) -> HttpResponse:
    return JsonResponse(meanings())
