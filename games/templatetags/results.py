"""`{% load results %}`: the one way to show a game's result and its verdict."""

from django import template

from games.models import Game
from games.result_words import marks_of, result_in_words
from games.verdicts import Reason, Verdict

register = template.Library()
register.filter("result", result_in_words)

_LOOKS = {Reason.STRUCK: "error", Reason.HELD: "warning", Reason.TOO_FAST: "warning"}


@register.inclusion_tag("games/_verdict_badges.html")
def verdict_badges(subject: Game | Verdict | None) -> dict[str, object]:
    """A badge for each reason why it does not count in full; nothing if it does."""
    return {"marks": [(reason, _LOOKS.get(reason, "")) for reason in _reasons(subject)]}


@register.inclusion_tag("games/_verdict_notice.html")
def verdict_notice(subject: Game | Verdict | None) -> dict[str, object]:
    """The same reasons, in sentences."""
    return {"reasons": _reasons(subject)}


def _reasons(subject: Game | Verdict | None) -> tuple[Reason, ...]:
    if not subject:
        return ()
    return (marks_of(subject) if isinstance(subject, Game) else subject).reasons
