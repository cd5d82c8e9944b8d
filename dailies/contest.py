import datetime as dt
from collections.abc import Sequence

from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy
from ninja import Field

from dailies import schedule
from dailies.attempts import start_daily
from dailies.models import MODE, Daily
from dailies.signals import attempt_requested, clear_ruled, dailies_cleared, first_attempt_begun
from games import contests
from games.models import Game
from games.offers import Offers
from games.reviews import early
from players.guests import ensure_player
from players.models import Player
from pyramid_engine.variants import VARIANTS


class NewAttempt(contests.NewGame):
    date: str | None = Field(None, description="For a daily: an ISO date. Today's if left out.")

    def start(self, request: HttpRequest) -> Game:
        day = schedule.parse_date("today" if self.date is None else self.date)
        daily = schedule.get_daily(VARIANTS[self.variant], day)
        game = start_daily(ensure_player(request), daily)
        attempt_requested.send(Daily, request=request, game=game)
        return game


@contests.register
class DailyContest(contests.Contest):
    mode = MODE
    label = pgettext_lazy("contest", "Daily")
    offers = Offers(
        hints=True,
        give_up_warning=gettext_lazy(
            "This is your one ranked attempt at this daily. You can try again, but a retry is "
            "never ranked. Rewinding to the deal keeps the attempt."
        ),
        hint_warning=gettext_lazy(
            "A hint makes this attempt assisted. It will not be ranked, nor count towards your "
            "streak."
        ),
        retry_hint_warning=gettext_lazy(
            "A hint makes this attempt assisted. It will not count towards your streak."
        ),
        closing_notice=gettext_lazy(
            "This daily closes at %(time)s, your time. Clear it by then for it to count."
        ),
    )
    template = "dailies/play.html"
    new_game = NewAttempt
    related = ("deal__daily",)
    finishes_together = True
    shows_deck_in_play = True
    early_review_warning = gettext_lazy(
        "The review shows the whole stock. Results that you have already stand, but any attempt "
        "at this daily that you finish afterwards is assisted, and will not count towards your "
        "streak."
    )
    sealed_notice = gettext_lazy(
        "This deal\N{RIGHT SINGLE QUOTATION MARK}s cards stay hidden until the day closes, at "
        "01:00 UTC."
    )

    @property
    def daily(self) -> Daily:
        return self.game.deal.daily

    @property
    def date(self) -> dt.date:
        return self.daily.date

    @property
    def title(self) -> str:
        when = date_format(self.date, gettext("j M Y"))
        return gettext("%(variant)s, %(date)s") % {"variant": super().title, "date": when}

    @property
    def caption(self) -> str:
        return date_format(self.date, gettext("j M"))

    def url_for(self, viewer: Player | None) -> str:
        return self.share_url

    @property
    def share_url(self) -> str:
        return self.daily.get_absolute_url()

    @property
    def again(self) -> dict[str, str]:
        return {"mode": MODE, "variant": self.daily.variant, "date": self.date.isoformat()}

    def on_begun(self) -> None:
        early.mark_if_reviewed(self.game)
        if self.game.first_attempt:
            first_attempt_begun.send(Daily, game=self.game)

    @classmethod
    def on_finished_together(cls, games: Sequence[Game]) -> None:
        if clears := [game for game in games if game.is_won and game.competes]:
            dailies_cleared.send(Daily, games=clears)

    def on_ruled(self) -> None:
        if self.game.competes:
            clear_ruled.send(Daily, game=self.game)
