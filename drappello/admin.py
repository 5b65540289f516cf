"""Django's admin, for whoever runs the server. It edits accounts and only shows the rest."""

from typing import Any

from django import forms
from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import USERNAME_LENGTH, User
from accounts.names import username_for

# Whoever reads one of these can take a seat.
KEYS = {"token", "invitation", "code", "screen", "join_key", "digest", "used_by"}


class Site(admin.AdminSite):
    site_header = site_title = "Drappello"
    index_title = _("This server")
    enable_nav_sidebar = False

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """There is one sign-in page, and it is throttled."""
        if request.user.is_authenticated:
            raise Http404
        return redirect_to_login(reverse("admin:index"))


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    view_on_site = False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        fields = self.opts.concrete_fields
        return [f.name for f in fields if f.name not in KEYS and not isinstance(f, models.BinaryField)]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["__str__", "page"] if hasattr(self.model, "get_absolute_url") else ["__str__"]

    @admin.display(description=_("Its page, for its members"))
    def page(self, row: Any) -> str:
        return format_html('<a href="{}">{}</a>', row.get_absolute_url(), _("Open"))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self.instance.is_guest:
            username = username_for(name)
            if len(username) > USERNAME_LENGTH or User.objects.filter(username=username).exclude(
                pk=self.instance.pk
            ):
                raise forms.ValidationError(_("Choose another name: that one is taken or too long."))
            self.instance.username = username
        return name


class Accounts(ReadOnly):
    form = AccountForm
    search_fields = ["name"]
    list_filter = ["is_guest", "is_active"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["name", "is_guest", "is_active", "is_staff", "last_login"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if obj is None or obj.is_guest:
            return ["name", "is_active"]
        # Nobody can lock themselves out.
        return ["name", *([] if obj == request.user else ["is_active", "is_staff"])]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # Saving the whole row would put back a password that was changed meanwhile.
        obj.save(update_fields=["username", *form.fields])


site = Site()
for _model in apps.get_models():
    if _model._meta.app_label in settings.PROJECT_APPS:
        site.register(_model, Accounts if _model is User else ReadOnly)
