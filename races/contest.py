from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, pgettext, pgettext_lazy

from clubs.access import in_clubs_of
from games import contests
from games.models import Game
from games.offers import Offers
from players.models import Player
from races import finishing
from races.models import MODE, Race


@contests.register
class RaceContest(contests.Contest):
    mode = MODE
    label = pgettext_lazy("contest", "Race")
    offers = Offers(
        common_start=True,
        more_keys=(("L", gettext_lazy("Have a screen reader say the standings")),),
        give_up_warning=gettext_lazy(
            "You leave this race for good, and are placed behind everyone who clears it, by the "
            "cards that you have taken."
        ),
    )
    related = ("racer__race",)
    finishes_together = True
    places_held_clears = True
    keeps_spare_deals = True
    can_be_passed_on = True
    sealed_notice = gettext_lazy(
        "This deal\N{RIGHT SINGLE QUOTATION MARK}s cards stay hidden until the race ends."
    )

    @classmethod
    def open_to(cls, viewer: Player | None) -> Q:
        of_other_clubs = Race.objects.filter(deal=OuterRef("deal"), club__isnull=False).exclude(
            in_clubs_of(viewer)
        )
        return ~Q(Exists(of_other_clubs))

    @property
    def kind_label(self) -> str:
        is_round = self.game.racer.race.is_round
        return pgettext("contest", "Tournament") if is_round else super().kind_label

    @property
    def title(self) -> str:
        race = self.game.racer.race
        if not race.is_round:
            return super().title
        text = gettext("%(variant)s, round %(number)d of a tournament")
        return text % {"variant": super().title, "number": race.number}

    @property
    def place(self) -> int | None:
        return self.game.racer.earned_place

    def url_for(self, viewer: Player | None) -> str | None:
        """A race's address is its invitation, and leads on to the rematch."""
        is_own = viewer is not None and viewer.pk == self.game.player_id
        return self.game.racer.race.get_absolute_url() if is_own else None

    @property
    def table_url(self) -> str:
        return reverse("race-of-game", args=[self.game.pk])

    def on_finished(self) -> None:
        finishing.note_result(self.game)

    @classmethod
    def on_finished_together(cls, games: Sequence[Game]) -> None:
        """Once a race. A transaction may finish only one: the rest follow, or `tidying` does it."""
        first, *others = {game.deal_id: game for game in games}.values()
        finishing.note_result(first)
        for game in others:
            transaction.on_commit(partial(finishing.note_result, game))

    def on_ruled(self) -> None:
        finishing.note_ruling(self.game)
