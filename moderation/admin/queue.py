"""What waits for a moderator. It follows from reports, games and evidence, and is never stored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import F, Min, QuerySet
from django.urls import reverse
from django.utils import timezone

from clubs.models import Club
from games import contests
from games.models import Game
from games.result_words import result_in_words
from games.verdicts import Reason, having
from moderation import reports
from moderation.admin import remedies
from moderation.admin.evidence import clear_in_words, evidence_in_words
from moderation.admin.remedies import Remedy
from moderation.models import Report, Subject
from moderation.suspects.weighing import evidence_on, unsettled
from players.models import Player

SHOWN_OF_A_KIND = 20
_SUBJECTS = ("player", "game", "club", "tournament")
_REPORTS_SHOWN = 5
_NAMES_SHOWN = 3


class Line(NamedTuple):
    text: str
    url: str = ""


@dataclass(frozen=True)
class Item:
    kind: str
    key: str
    title: Line
    since: datetime
    lines: list[Line]
    remedies: list[Remedy]
    close: Callable[[], object] = field(default=lambda: None)


class Waiting(NamedTuple):
    reports: int
    held: int
    suspects: int


def count_waiting() -> Waiting:
    return Waiting(_reported().count(), _held().count(), len(_flagged()))


def waiting_items() -> list[Item]:
    """The oldest of each kind, so that a flood of one hides no other."""
    return [*_report_items(), *_held_items(), *_suspect_items()]


def _reported() -> QuerySet[Report, Any]:
    subjects: QuerySet[Report, Any] = reports.waiting().values(*_SUBJECTS).annotate(first=Min("pk"))
    return subjects.order_by(F("first"))


def _held() -> QuerySet[Game]:
    """A retry's is here too, since it could stand among the best attempts."""
    return Game.objects.filter(having({Reason.HELD}), player__is_active=True)


def _flagged() -> list[tuple[int, datetime]]:
    """Each suspect's id and latest flag. To group them itself, SQLite would read every game."""
    flagged = unsettled().filter(is_flagged=True, game__player__is_active=True)
    latest = dict(sorted(flagged.values_list("game__player", "game__created_at")))
    return sorted(latest.items(), key=itemgetter(1))


def _report_items() -> Iterator[Item]:
    firsts = [each["first"] for each in _reported()[:SHOWN_OF_A_KIND]]
    for first in Report.objects.filter(pk__in=firsts).select_related(*_SUBJECTS).order_by("pk"):
        subject = first.subject
        own = reports.waiting_on(subject)
        shown = list(own.select_related("reporter").order_by("pk")[:_REPORTS_SHOWN])
        lines = [Line(_report_in_words(each)) for each in shown]
        if more := own.count() - len(shown):
            lines.append(Line(f"And {more} more."))
        title, facts, offered = _about(subject)
        yield Item(
            f"Reported {'result' if first.game else reports.kind_of(subject)}",
            f"report {first.pk}",
            title,
            first.created_at,
            [*lines, *facts],
            [remedies.dismissal(subject, "Dismiss", "Report dismissed."), *offered],
            partial(own.update, settled_at=timezone.now()),
        )


def _held_items() -> Iterator[Item]:
    games = contests.with_contests(_held()).select_related("player").order_by("finished_at")
    for game in games[:SHOWN_OF_A_KIND]:
        pace_ms = (game.time_ms or 0) // game.move_count
        why = f"Its moves came faster than people play, or in bursts: {pace_ms} ms a move overall."
        yield Item(
            "Held result",
            f"held {game.pk}",
            _player_line(game.player),
            game.finished_at or game.created_at,
            [_game_line(game), Line(why)],
            [remedies.approval(game), *remedies.striking([game])],
        )


def _suspect_items() -> Iterator[Item]:
    for player_id, flagged_at in _flagged()[:SHOWN_OF_A_KIND]:
        player, evidence = Player.objects.get(pk=player_id), evidence_on(player_id, flagged_at)
        telling = [each.game for each in evidence if each.signs]
        weighed = unsettled().filter(game__player=player, game__created_at__lte=flagged_at)
        yield Item(
            "Suspect",
            f"suspect {evidence[-1].pk}",
            _player_line(player),
            flagged_at,
            [
                *map(Line, evidence_in_words(evidence)),
                *(Line(clear_in_words(each), _game_line(each.game).url) for each in evidence),
            ],
            [
                remedies.dismissal(player, "Looks honest", "Suspicion dismissed."),
                *remedies.striking(telling),
                *remedies.banning(player),
            ],
            partial(weighed.update, is_settled=True),
        )


def _about(subject: Subject) -> tuple[Line, list[Line], list[Remedy]]:
    """Its title, what else to know of it, and what can be done."""
    if isinstance(subject, Player):
        former = subject.former_names.order_by("-pk").values_list("name", flat=True)
        facts = [Line(f"Earlier: {name}") for name in former[:_NAMES_SHOWN]]
        offered = [*remedies.renaming(subject), *remedies.banning(subject)]
        return _player_line(subject), facts, offered
    if isinstance(subject, Game):
        title, facts, offered = _about(subject.player)
        return title, [_game_line(subject), *facts], [*remedies.striking([subject]), *offered]
    is_club = isinstance(subject, Club)
    role = "owner" if is_club else "organiser"
    maker = remedies.owner_of(subject) if isinstance(subject, Club) else subject.organiser
    facts = [Line(f"Its {role}: {maker.name}", _player_line(maker).url)] if maker else []
    offered = [*remedies.retitling(subject), *remedies.banning(maker, f"Ban its {role}")]
    return Line(subject.name if isinstance(subject, Club) else subject.title), facts, offered


def _report_in_words(report: Report) -> str:
    note = f" \N{LEFT DOUBLE QUOTATION MARK}{report.note}\N{RIGHT DOUBLE QUOTATION MARK}"
    return f"From {report.reporter.name}: {report.get_reason_display()}.{note * bool(report.note)}"


def _player_line(player: Player) -> Line:
    return Line(player.name, reverse("admin:players_player_change", args=[player.pk]))


def _game_line(game: Game) -> Line:
    text = f"{game.contest.kind_label}, {game.contest.title}: {result_in_words(game)}"
    return Line(text, reverse("admin:games_game_change", args=[game.pk]))
