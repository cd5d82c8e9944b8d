"""A suspect's evidence, in words. It names no card, since the deal may be live."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize

from games.result_words import result_in_words
from moderation.models import Evidence
from moderation.suspects.weighing import as_clear

_A_CROWD = 5


def evidence_in_words(evidence: Sequence[Evidence]) -> list[str]:
    clears = [as_clear(each) for each in evidence]
    signs = [each.signs for each in clears if each.signs]
    guesses, paid = sum(each.guesses for each in signs), sum(each.paid for each in signs)
    lines = []
    if guesses:
        lines.append(
            f"Of {guesses} choice{pluralize(guesses)} that hung on cards not yet turned up, {paid} "
            "turned out best. For a player who cannot see the stock, about "
            f"{sum(each.expected for each in signs):.0f} would."
        )
    if steady := sum(each.is_steady for each in clears):
        lines.append(f"In {steady} game{pluralize(steady)}, they never paused at a choice.")
    lines += [_network(each) for each in evidence if each.neighbours and each.over_par <= 0]
    return lines


def clear_in_words(evidence: Evidence) -> str:
    game, over = evidence.game, evidence.over_par
    par = "par" if game.deal.optimal else "the best known"
    against = (
        f"{over} over {par}" if over > 0 else f"level with {par}" if not over else f"under {par}"
    )
    return f"{game.contest.title}: {result_in_words(game)}, {against}"


def _network(evidence: Evidence) -> str:
    others = evidence.neighbours
    reading = "That is like a class or an office." if others >= _A_CROWD else "It may be a family."
    return (
        f"{evidence.game.contest.title}: someone on the same network had just played this deal, "
        f"and one of the two was a new player. {others} other{pluralize(others)} played it from "
        f"there in all. {reading}"
    )
