from typing import Self

from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext, pgettext_lazy
from ninja import Field
from pydantic import StrictBool, model_validator

from games import contests
from games.deals import dealing
from games.models import PRACTICE, Game
from games.offers import Offers
from players.guests import ensure_player
from practice.new_games import start_practice
from practice.pasted import read_pasted
from pyramid_engine.layout import Layout
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import VARIANTS
from pyramid_web import limits


class NewPractice(contests.NewGame):
    winnable: StrictBool | None = Field(None, description="For practice: true if left out.")
    difficulty: Difficulty | None = Field(None, description="Of a winnable deal. Any if left out.")
    seed: str | None = Field(None, description="For practice: a deal's number, or any seed.")
    deck: str | None = Field(None, description="For practice: deck text, or records.")
    deck_number: int | None = Field(None, ge=1, description="Which of several. The first if none.")
    resume: StrictBool = Field(False, description="With a seed: go on with an unfinished game.")

    @model_validator(mode="after")
    def _names_one_deal(self) -> Self:
        if sum(value is not None for value in (self.winnable, self.seed, self.deck)) > 1:
            raise ValueError("give at most one of winnable, seed and deck")
        if self.difficulty and (self.winnable is False or (self.seed, self.deck) != (None, None)):
            raise ValueError("a random, seeded or pasted deal takes no difficulty")
        return self

    def start(self, request: HttpRequest) -> Game:
        variant = VARIANTS[self.variant]
        # Read first, so that a refused request makes no guest.
        pasted = None
        if self.deck is not None:
            pasted = read_pasted(request, variant, self.deck, self.deck_number).layout
        if self.seed is not None:
            Layout.from_seed(variant, self.seed)
        player = ensure_player(request)
        limits.NEW_GAMES.spend(player.pk)
        if pasted:
            deal = dealing.pasted_deal(pasted)
        elif self.seed is not None or self.winnable is False:
            deal = dealing.numbered_deal(variant, self.seed or dealing.random_number())
        else:
            deal = dealing.take_winnable(variant, PRACTICE, player.pk, self.difficulty)
        return start_practice(player, deal, resume=self.resume)


@contests.register
class PracticeContest(contests.Contest):
    mode = PRACTICE
    label = pgettext_lazy("contest", "Practice")
    offers = Offers(hints=True, free_rewind=True, tracker=True, warnings=True, new_deal=True)
    template = "practice/play.html"
    new_game = NewPractice
    has_board = False
    keeps_spare_deals = True
    can_be_passed_on = True
    shows_deck_in_play = True

    @property
    def caption(self) -> str:
        if seed := self.game.deal.seed:
            return gettext("Deal %(seed)s") % {"seed": Truncator(seed).chars(12)}
        return gettext("Your own deck")

    @property
    def invitation_url(self) -> str | None:
        deal = self.game.deal
        return reverse("deal", args=[deal.variant, deal.seed]) if deal.seed else None
