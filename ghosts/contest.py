from django.urls import reverse
from django.utils.translation import gettext_lazy, pgettext_lazy

from games import contests
from games.offers import Offers
from ghosts import familiarity
from ghosts.models import MODE
from players.models import Player


@contests.register
class GhostContest(contests.Contest):
    mode = MODE
    label = pgettext_lazy("contest", "Ghost")
    offers = Offers(
        give_up_warning=gettext_lazy(
            "This is your first attempt, the one on the challenge\N{RIGHT SINGLE QUOTATION MARK}s "
            "board. Giving up places it by the cards that you have taken. Rewinding to the deal "
            "keeps the attempt."
        )
    )
    template = "ghosts/play.html"
    places_by_cards = True

    def url_for(self, viewer: Player | None) -> str | None:
        """A challenge's address is its invitation. A finished attempt's page leads there."""
        return self.table_url if viewer and viewer.pk == self.game.player_id else None

    @property
    def table_url(self) -> str:
        return reverse("ghosts:attempt", args=[self.game.pk])

    def on_begun(self) -> None:
        familiarity.note_on_attempt(self.game)

    def on_finished(self) -> None:
        familiarity.note_on_attempt(self.game)
