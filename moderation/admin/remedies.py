"""What a moderator can do in one press."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from clubs.changes import note_change
from clubs.locks import lock_clubs
from clubs.models import Club, Role
from games import rulings
from games.models import Game
from games.verdicts import Ruling
from moderation.admin.history import record
from moderation.models import Subject
from players.banning import set_banned
from players.models import ListedWord, Player
from players.renaming import take_name_away
from tournaments.lookup import holding
from tournaments.models import Tournament


@dataclass(frozen=True)
class Remedy:
    key: str
    label: str
    done: str
    subjects: Sequence[Subject]
    """Each gets a line in the history."""
    act: Callable[[], object] = lambda: None
    is_harsh: bool = True

    def apply(self, moderator: Player) -> None:
        for subject in self.subjects:  # First, so that the history has a name as it was.
            record(moderator, subject, self.done)
        self.act()


def dismissal(subject: Subject, label: str, done: str) -> Remedy:
    return Remedy("dismiss", label, done, [subject], is_harsh=False)


def approval(game: Game) -> Remedy:
    act = partial(rulings.rule, game.pk, Ruling.APPROVED)
    return Remedy("approve", "Approve", "Approved.", [game], act, is_harsh=False)


def striking(games: Sequence[Game]) -> list[Remedy]:
    standing = rulings.open_to_ruling().exclude(ruling=Ruling.STRUCK)
    clears = list(standing.filter(pk__in=[game.pk for game in games]))

    def strike() -> None:
        for game in clears:
            rulings.rule(game.pk, Ruling.STRUCK)

    label = "Strike the clear" if len(clears) == 1 else f"Strike these {len(clears)} clears"
    return [Remedy("strike", label, "Struck.", clears, strike)] if clears else []


def renaming(player: Player) -> list[Remedy]:
    if not _is_open(player):
        return []
    done, act = "Name replaced and locked.", partial(take_name_away, player)
    return [Remedy("rename", "Replace and lock the name", done, [player], act)]


def banning(player: Player | None, label: str = "Ban") -> list[Remedy]:
    if player is None or not _is_open(player):
        return []
    return [Remedy("ban", label, "Banned.", [player], partial(set_banned, player, banned=True))]


def retitling(subject: Club | Tournament) -> list[Remedy]:
    if subject.name in ("", _plain_title(subject)):
        return []
    done, act = "Name replaced, and put on the blocklist.", partial(_retitle, subject)
    return [Remedy("retitle", "Replace and block the name", done, [subject], act)]


def owner_of(club: Club) -> Player | None:
    return Player.objects.filter(memberships__club=club, memberships__role=Role.OWNER).first()


def _is_open(player: Player) -> bool:
    """Staff are dealt with on their own page, by a superuser."""
    return player.is_active and not (player.is_staff or player.is_rival)


def _plain_title(subject: Club | Tournament) -> str:
    return type(subject).__name__


@transaction.atomic
def _retitle(subject: Club | Tournament) -> None:
    ListedWord.objects.get_or_create(word=subject.name, defaults={"use": ListedWord.Use.BLOCK_NAME})
    if isinstance(subject, Club):
        for club in lock_clubs([subject.pk]):
            Club.objects.filter(pk=club.pk).update(name=_plain_title(club))
            note_change(club.pk)
    else:
        with holding(subject):
            subject.name = _plain_title(subject)
            subject.save(update_fields=["name"])
