from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import tokens
from accounts.access import user_of
from accounts.forms import TokenForm
from accounts.models import Token


@never_cache
def own_tokens(request: HttpRequest) -> HttpResponse:
    """Lists and creates tokens. A new secret is shown once: a redirect would have to store it."""
    user = user_of(request)
    form, secret = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            secret, form = tokens.issue(user, form.cleaned_data["name"]), TokenForm()
        except ValidationError as error:
            form.add_error("name", error)
    context = {"form": form, "secret": secret, "tokens": user.tokens.all()}
    return render(request, "accounts/tokens.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    tokens.revoke(get_object_or_404(Token, user=request.user, pk=pk))
    return redirect("accounts:tokens")


@require_safe
def api_reference(request: HttpRequest) -> HttpResponse:
    """The API's viewer.

    drf-spectacular's own page has inline style, which the content security policy forbids.
    """
    return render(request, "accounts/api_reference.html")
