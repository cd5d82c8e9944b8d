"""The socket of a daily's board, which is open to anyone."""

from games.ranking import Order
from leaderboards.boards.audiences import Among, site_audience
from leaderboards.boards.daily import board_of
from leaderboards.live import watchers
from leaderboards.live.messages import Reading, View, Watch
from leaderboards.pages.common import daily_named, option, page_number
from leaderboards.storage.tallies import Attempts
from players.models import Player
from pyramid_web.background import in_database
from pyramid_web.sockets import JsonSocket


class BoardSocket(JsonSocket):
    kind = "board"
    watch: Watch
    reading: Reading | None = None

    async def opened(self) -> None:
        self.watch, reading = await in_database(self._look)
        await watchers.add(self, reading)

    def closed(self) -> None:
        if self.reading:
            watchers.discard(self)

    def _look(self) -> tuple[Watch, Reading]:
        query = self.query
        daily = daily_named(self.route["variant"], self.route["date"])
        viewer = Player(pk=self.player_id) if self.player_id else None
        audience = site_audience(viewer, option(query, "among", Among.EVERYONE))
        order, attempts = option(query, "by", Order.TIME), option(query, "attempts", Attempts.FIRST)
        board = board_of(daily, audience, order, attempts)
        page, wants_parts = page_number(query, board), "parts" in query
        for name in ("page", "parts"):
            query.pop(name, None)
        view = View(daily.pk, attempts, order, audience.accounts_only)
        tried = 0 if audience.members is None else board.tried
        watch = Watch(view, audience, page, query.urlencode(), wants_parts, tried)
        return watch, watchers.read([view])[view]
