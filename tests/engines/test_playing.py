"""Whole games in Safari's engine and in Firefox."""

import pytest

from games.models import Game
from tests.races.racing import stock_deals
from tests.support.factories import make_daily

pytestmark = pytest.mark.engines


def test_errors_in_scripts_are_noticed(window):
    window.visit("/privacy/")
    # The site's own handler throws, as the page has no such dialog.
    window.driver.execute_script(
        "document.querySelector('h1').dataset.openDialog = 'no-such-dialog'"
    )
    window.find("h1").click()
    (error,) = window.wait_for(window.take_errors, "The error")
    assert "#no-such-dialog" in error


def test_the_daily_is_won_from_the_home_page(window):
    line = make_daily().deal.line.split()
    make_daily("double")
    window.visit("/")
    assert not window.driver.find_element("id", "outdated").is_displayed()
    window.find("#play-classic").click()
    window.play(line)
    window.find(".table-result h2", "Pyramid cleared!")
    window.press("Leaderboard")
    game = Game.objects.get()
    window.find("tr.own", game.player.name)
    assert (game.status, game.move_count) == ("won", len(line))


def test_webkit_races_firefox(new_window):
    deal, _ = stock_deals(2)
    line = deal.line.split()
    host, guest = both = new_window("webkit"), new_window("firefox")
    host.visit("/races/")
    host.press("Open a room")
    guest.driver.get(host.find("[data-copy]").get_attribute("data-copy"))
    guest.press("Join the race")
    host.find(".lobby-racers [data-connected]:nth-child(2)")
    for each in both:
        each.press("I’m ready")

    cleared = sum(place.isdigit() for move in line[:8] for place in move.split("+"))
    for each in both:
        each.play(line[:8])
    for each in both:
        each.find(".track-rivals .rival", f"{cleared}/28")
    for each in both:
        each.play(line[8:])
    host.find("main", "You came 1st of 2.")
    guest.find("main", "You came 2nd of 2.")

    for each in both:
        each.press("Rematch")
    for each in both:
        each.find(".table-title", "Race 2")
        each.find(".pt-table[data-status=active]")
