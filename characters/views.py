from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from rulebook.forms.abilities import AbilityForm


@require_POST
def preview_ability(request: HttpRequest) -> HttpResponse:
    """For anybody signed in, since a guest proposes a sheet too. It reads nothing that is stored."""
    return render(request, "rulebook/_ability_preview.html", {"row": AbilityForm(request.POST)})
