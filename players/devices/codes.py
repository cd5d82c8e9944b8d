"""Making, finding and withdrawing the codes that sign a browser in."""

import hashlib
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from players import limits
from players.devices import spelling
from players.lookup import lock_player
from players.models import Player, SignInCode
from pyramid_web.limits import address_of
from pyramid_web.links import public_url
from pyramid_web.refusals import ConflictError, ForbiddenError, NotFoundError

Kind = SignInCode.Kind

LIVES = {Kind.TRANSFER: timedelta(minutes=10), Kind.ADMIN_LINK: timedelta(days=3)}
"""A recovery code has no end."""


class NewCode(NamedTuple):
    text: str
    """Known only now: the row has its hash."""
    row: SignInCode

    def link(self, request: HttpRequest) -> str:
        """Browsers never send a fragment, so it is in no log and no referrer."""
        return f"{public_url(request, reverse('move'))}#{self.text}"


class NoCodeError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("no_code", _("That code is mistyped, has been used, or has run out."))


class ReplacedError(ConflictError):
    def __init__(self) -> None:
        super().__init__(
            "code_replaced",
            _("Your recovery code changed after that page was opened, so no new one was made."),
        )


def refuse_staff(player: Player) -> None:
    """No code may open the admin."""
    if player.runs_the_site:
        raise ForbiddenError("staff", _("Admins and moderators sign in with their password only."))


def issue_transfer(player: Player) -> NewCode:
    limits.NEW_CODES.spend(player.pk)
    with transaction.atomic():
        return _issue(lock_player(player), Kind.TRANSFER, spelling.SHORT)


@transaction.atomic
def replace(player: Player, kind: Kind, seen: str) -> NewCode:
    """A player has one long code of each kind. `seen` is the id of the one that the form knew of.

    So a reload that posts the form again cannot void the code that was just written down.
    """
    player = lock_player(player)
    present = current(player, kind)
    if seen != (str(present.pk) if present else ""):
        raise ReplacedError
    withdraw(player, kind)
    return _issue(player, kind, spelling.LONG)


def current(player: Player, kind: Kind) -> SignInCode | None:
    return living().filter(player=player, kind=kind).first()


def withdraw(player: Player, kind: Kind) -> None:
    player.sign_in_codes.filter(kind=kind).delete()


def look_up(request: HttpRequest, text: str) -> SignInCode:
    """Within the limits on guessing. It uses nothing up."""
    plain = spelling.read_code(text)
    counts = [(limits.WRONG_CODES, address_of(request))]
    if len(plain) == spelling.SHORT:  # So a flood of guesses never shuts out a long code.
        counts.append((limits.WRONG_CODES_ANYWHERE, ""))
    for limit, guesser in counts:
        limit.require_left(guesser)
    if code := living().filter(digest=_digest(plain)).select_related("player").first():
        return code
    for limit, guesser in counts:
        limit.spend(guesser)
    raise NoCodeError


def living() -> QuerySet[SignInCode]:
    return SignInCode.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()))


def clear_expired() -> None:
    SignInCode.objects.filter(expires_at__lte=timezone.now()).delete()


def _issue(player: Player, kind: Kind, length: int) -> NewCode:
    refuse_staff(player)
    text, now = spelling.new_code(length), timezone.now()
    row = player.sign_in_codes.create(
        kind=kind,
        digest=_digest(spelling.read_code(text)),
        created_at=now,
        expires_at=now + LIVES[kind] if kind in LIVES else None,
    )
    return NewCode(text, row)


def _digest(plain: str) -> str:
    """A short code's is keyed, against trying them all. A long one must outlive the secret key."""
    if len(plain) == spelling.SHORT:
        return salted_hmac("sign-in codes", plain, algorithm="sha256").hexdigest()
    return hashlib.sha256(plain.encode()).hexdigest()


@receiver(post_save, sender=Player)
def _withdraw_on_new_password(instance: Player, **_: Any) -> None:
    """A new password is how an intruder is shut out, and they may have made a code."""
    if instance.has_new_password:
        instance.sign_in_codes.all().delete()
