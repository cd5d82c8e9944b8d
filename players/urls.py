from django.urls import path, re_path

from players.accounts import allauth_views, views
from players.devices import move_views
from players.devices import views as device_views

# allauth finds its pages by these names.
urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/login/", allauth_views.SignIn.as_view(), name="account_login"),
    path("account/login/choose/", views.choose, name="account_choose"),
    path("account/signup/", allauth_views.SignUp.as_view(), name="account_signup"),
    path("account/logout/", allauth_views.SignOut.as_view(), name="account_logout"),
    path("account/email/", views.accounts_only(views.change_email), name="account_email"),
    path(
        "account/password/change/",
        views.accounts_only(allauth_views.ChangePassword.as_view()),
        name="account_change_password",
    ),
    path(
        "account/password/reset/",
        allauth_views.AskForReset.as_view(),
        name="account_reset_password",
    ),
    path(
        "account/password/reset/done/",
        allauth_views.ResetAsked.as_view(),
        name="account_reset_password_done",
    ),
    re_path(
        r"^account/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        allauth_views.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
    path("account/devices/", device_views.devices, name="account_devices"),
    path("account/devices/add/", device_views.add_device, name="account_add_device"),
    path("account/recovery-code/", device_views.recovery_code, name="account_recovery_code"),
    path("move/", move_views.enter_code, name="move"),  # Short, since it is typed on a phone.
    path("move/confirm/", move_views.confirm, name="move_confirm"),
    path("account/data/", views.download, name="account_download"),
    path("account/delete/", views.delete, name="account_delete"),
]
