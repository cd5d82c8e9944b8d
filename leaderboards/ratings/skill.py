"""What a race does to its racers' ratings. No database here."""

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

# Of openskill's models, the "full" pairwise ones swing wildly on a field of 32.
_MODEL = PlackettLuce()
STARTING_POINTS = 1000
_POINTS_A_UNIT = 20


@dataclass(frozen=True)
class Skill:
    """A player's standing in one variant. The defaults are a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0
    wins: int = 0

    @property
    def points(self) -> int:
        """The figure shown: a skill that the player almost surely has, so luck tops no board."""
        ordinal = _MODEL.rating(self.mu, self.sigma).ordinal()
        return STARTING_POINTS + round(_POINTS_A_UNIT * ordinal)


def after_race(
    skills: Sequence[Skill], places: Sequence[int], *, has_winner: bool = True
) -> list[Skill]:
    """`places` are in the whole race, so they have gaps where racers are not rated.

    Only their order moves a rating, and equal ones are ties. Only a first place is a win.
    """
    rated = _MODEL.rate(
        [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills], ranks=list(places)
    )
    return [
        Skill(new.mu, new.sigma, old.races + 1, old.wins + (has_winner and place == 1))
        for old, [new], place in zip(skills, rated, places, strict=True)
    ]
