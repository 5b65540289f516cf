from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import SetupForm, SignInForm
from accounts.services import first_account
from accounts.setup import create_first_account, is_open


@login_not_required
@never_cache
@sensitive_post_parameters("password")
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if is_open(token):
        form = SetupForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return render(request, "accounts/setup.html", {"form": form})
        if user := create_first_account(token, form.cleaned_data["name"], form.cleaned_data["password"]):
            login(request, user)
            return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/setup_closed.html", status=404)


class SignInView(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"awaiting_setup": first_account() is None}
