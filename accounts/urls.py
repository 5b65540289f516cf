from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import own_views, owner_views, token_views, views

app_name = "accounts"
urlpatterns = [
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("sign-in/", views.SignInView.as_view(), name="sign_in"),
    # Open to all, or signing in after an expired session would lead back here.
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("invitation/<slug:token>/", views.invitation, name="invitation"),
    path("reset/<slug:secret>/", views.reset, name="reset"),
    path("me/", own_views.account, name="account"),
    path("me/delete/", own_views.delete, name="delete"),
    path("server/", owner_views.server, name="server"),
    path("server/invitations/<int:pk>/revoke/", owner_views.revoke_invitation, name="revoke_invitation"),
    path("server/<int:pk>/", owner_views.person, name="person"),
    path("server/<int:pk>/reset/", owner_views.start_reset, name="start_reset"),
    path("server/<int:pk>/cancel-reset/", owner_views.cancel_reset, name="cancel_reset"),
    path("server/<int:pk>/delete/", owner_views.delete_person, name="delete_person"),
    path("tokens/", token_views.own_tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", token_views.revoke_token, name="revoke_token"),
]
