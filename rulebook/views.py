from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.paper import pdf_response
from rulebook.book import chapters
from rulebook.summary import print_summary


@login_not_required
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rulebook/rules.html", {"chapters": chapters(get_language())})


@login_not_required
@require_safe
def summary(request: HttpRequest) -> HttpResponse:
    return pdf_response(request, print_summary(get_language()), _("The rules on one page"))
