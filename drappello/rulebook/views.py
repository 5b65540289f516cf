from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from drappello.rulebook.book import chapters


@login_not_required
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rulebook/rules.html", {"chapters": chapters(get_language())})
