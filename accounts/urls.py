from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import token_views, views

app_name = "accounts"
urlpatterns = [
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("sign-in/", views.SignInView.as_view(), name="sign_in"),
    # Open to all, or signing in after an expired session would lead back here.
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("tokens/", token_views.own_tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", token_views.revoke_token, name="revoke_token"),
]
