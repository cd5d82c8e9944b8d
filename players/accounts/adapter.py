"""Fits allauth to a site where most visitors are already signed in, as guests."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.db import IntegrityError, connection, transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from players import holdings
from players.accounts.handover import hand_over
from players.devices.signed_in import keep_signed_in
from players.guests import viewer
from players.lookup import lock_player
from players.models import Player
from players.renaming import NameTakenError, give_name
from pyramid_web import request_slots
from pyramid_web.links import public_url
from pyramid_web.refusals import ConflictError, ForbiddenError

logger = logging.getLogger(__name__)


def _sign_up(details: Player, guest: Player | None) -> Player:
    """A guest who signs up stays the same player, so nothing of theirs has to move."""
    try:
        with transaction.atomic():
            player = lock_player(guest) if guest else Player()
            if guest and not player.is_guest:
                raise ConflictError(
                    "signed_up",
                    _("You have signed up already."),
                    [(_("Sign in"), reverse("account_login"))],
                )
            give_name(player, details.name)
            player.email = details.email
            player.password, player.is_guest = details.password, False
            player.save()
            if guest:
                keep_signed_in(guest, player)
            holdings.refresh(player)
    except IntegrityError:
        raise NameTakenError from None
    return player


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match an account."),
        "enter_current_password": _("That is not your password."),
    }

    def save_user(
        self, request: HttpRequest, user: Player, form: BaseForm, commit: bool = True
    ) -> Player:
        # Hashing the password is slow, so it is done before anything is locked.
        super().save_user(request, user, form, commit=False)
        return _sign_up(user, viewer(request))

    def login(self, request: HttpRequest, user: Player) -> None:
        hand_over(request, user)
        super().login(request, user)

    def set_password(self, user: Player, password: str) -> None:
        # Saving the whole row could undo a ban or a rename that came while the password was hashed.
        user.set_password(password)
        user.save(update_fields=["password"])

    def respond_user_inactive(self, request: HttpRequest, user: Player) -> HttpResponse:
        raise ForbiddenError("banned", _("This account has been banned by the site's admin."))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        """A link in a mail goes to the public address, whatever host the request named."""
        url: str = super().get_reset_password_from_key_url(key)
        return public_url(self.request, urlsplit(url).path)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Only the log hears of a failure, and not the cause's words, which may hold an address."""
        if not connection.in_atomic_block:
            connection.close()  # Or a silent mail server would drain the database's pool.
        try:
            with request_slots.standing_aside():
                super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            logger.warning("A mail could not be sent: %s", type(error).__name__)

    def is_safe_url(self, url: str) -> bool:
        """Only a path. allauth fails on a broken host, and takes a bare word for a view's name."""
        return url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)

    def is_ajax(self, request: HttpRequest) -> bool:
        """These are pages. allauth's JSON answers would be a second API to keep working."""
        return False
