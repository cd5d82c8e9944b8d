"""Plays moves on the table as a player does: by clicks, touches, drags or keys."""

from playwright.sync_api import expect

from games.models import LoggedMove
from tests.support.browser import AFTER_PAINT

REDEAL_GUARD_MS = 300
PATIENCE_MS = 30_000


class TableDriver:
    """Plays by mouse clicks."""

    def __init__(self, page):
        self.page = page
        self.table = page.locator(".pt-table")
        self.counter = page.locator(".scene [data-part=moves]")

    def open_deal(self, variant, seed):
        self.page.goto(f"/deal/{variant}/{seed}/")
        return self.wait_until_dealt()

    def open_new_game(self, **wanted):
        """Begin a game through the API, as this page's player, and go to it."""
        token = self.page.request.get("/api/v1/session").json()["csrf_token"]
        made = self.page.request.post("/api/v1/games", data=wanted, headers={"X-CSRFToken": token})
        self.page.goto(f"/games/{made.json()['id']}/")
        return self.wait_until_dealt()

    def part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def place(self, place):
        return self.table.locator(f'[data-place="{place}"]')

    def control(self, name):
        return self.page.locator(".game-controls").get_by_role("button", name=name)

    def wait_for_status(self, status):
        expect(self.table).to_have_attribute("data-status", status, timeout=PATIENCE_MS)
        return self

    def wait_until_dealt(self):
        return self.wait_for_status("active")

    def regain_focus(self):
        """As when the player comes back to the window: the table asks the server for its state."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def wait_until_saved(self):
        """Wait until the server has acknowledged every move."""
        expect(self.table).not_to_have_attribute("data-unsaved", "", timeout=PATIENCE_MS)

    def saved_log(self):
        """The moves that the database holds for this page's game, once all have reached it."""
        self.wait_until_saved()
        game_id = self.page.locator("[data-game]").get_attribute("data-game")
        log = LoggedMove.objects.filter(game=game_id).order_by("seq")
        return list(log.values_list("move", flat=True))

    def play(self, moves):
        """Play a list of moves, or a line such as "d 21+w", and check that all were counted."""
        moves = moves.split() if isinstance(moves, str) else list(moves)
        self.page.evaluate(AFTER_PAINT)  # The counter follows the cards by a frame.
        count = int(self.counter.inner_text()) + sum(move != "u" for move in moves)
        for move in moves:
            if move == "u":
                self.undo()
            elif move in ("d", "r"):
                if move == "r":
                    self.page.wait_for_timeout(REDEAL_GUARD_MS + 20)
                self.draw()
            else:
                self.take(*move.split("+"))
        expect(self.counter).to_have_text(str(count), timeout=PATIENCE_MS)

    def undo(self):
        self.control("Undo").click()

    def draw(self):
        self.tap("stock")

    def take(self, *places):
        for place in places:
            self.tap(place)

    def tap(self, place):
        self.page.mouse.click(*self.centre(place))

    def seen(self, place):
        """A place, once it has a card that has been turned up."""
        return self.table.locator(f'[data-place="{place}"]:not([hidden], [aria-disabled])')

    def centre(self, place):
        box = self.seen(place).bounding_box(timeout=PATIENCE_MS)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class TouchDriver(TableDriver):
    """Needs a context made with `has_touch`."""

    def tap(self, place):
        self.page.touchscreen.tap(*self.centre(place))


class DragDriver(TableDriver):
    def take(self, *places):
        if len(places) == 1:
            self.tap(*places)
        else:
            self.drag(*places)

    def drag(self, place, onto):
        start, end = self.centre(place), self.centre(onto)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()


class KeyDriver(TableDriver):
    """Never touches the mouse: a card is picked by its rank's key."""

    def undo(self):
        self.page.keyboard.press("u")

    def draw(self):
        self.page.keyboard.press("d")

    def take(self, first, second=None):
        if second is None:
            self._take_king(first)
            return
        self._press_until(self._rank(first), first, "[aria-pressed]")
        rank = self._rank(second)
        if self.table.locator(f'[data-free][data-card^="{rank}"]').count() == 1:
            self.page.keyboard.press(rank)
        else:
            self.page.keyboard.press(rank)
            self._press_until(rank, second, ":focus")
            self.page.keyboard.press("Enter")

    def _take_king(self, place):
        self._rank(place)
        if place in ("w", "s"):
            self.page.keyboard.press(place)
        elif self.table.locator('[data-free][data-card^="K"]').count() == 1:
            self.page.keyboard.press("k")
        else:
            self._press_until("ArrowRight", place, ":focus")
            self.page.keyboard.press("Enter")

    def _rank(self, place):
        return self.seen(place).get_attribute("data-card", timeout=PATIENCE_MS)[0]

    def _press_until(self, key, place, state):
        for _ in range(15):
            if self.table.locator(f'[data-place="{place}"]{state}').count():
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reached {place}")
