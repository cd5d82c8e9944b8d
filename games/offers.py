"""What a table may offer its player. The table is told this, and never asks what is played."""

import json
from dataclasses import asdict, dataclass

from django.core.serializers.json import DjangoJSONEncoder
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Offers:
    """The defaults are the strictest, so that a new contest gives nothing away by omission."""

    hints: bool = False
    free_rewind: bool = False
    """Without it, a rewind asks first."""
    tracker: bool = False
    """The list of the stock's cards seen so far."""
    warnings: bool = False
    """Word that counting proves the game lost."""
    new_deal: bool = False
    """Leaving for another deal, or restarting this one, in mid-game."""
    common_start: bool = False
    """The cards come at a set time, and the page counts down to it."""
    more_keys: tuple[tuple[str, StrOrPromise], ...] = ()
    """The page's own shortcuts, each with what it does."""

    give_up_warning: StrOrPromise = ""
    """What giving up forfeits, while the game is ranked."""
    hint_warning: StrOrPromise = ""
    retry_hint_warning: StrOrPromise = ""
    """What a hint costs a ranked game, and a retry."""
    closing_notice: StrOrPromise = ""
    """For a game begun near its deadline, which `%(time)s` stands for."""

    def to_json(self) -> str:
        return json.dumps(asdict(self), cls=DjangoJSONEncoder)
