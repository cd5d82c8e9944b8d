"""Ways to cheat with the site's own pages and API, and what stops each."""

from datetime import timedelta
from itertools import accumulate

import pytest
import time_machine

from dailies.attempts import start_daily
from games.live import play_moves
from games.models import Game
from pyramid_engine.cards import PACK
from tests.players.accounts import post_json
from tests.races import racing
from tests.support.factories import make_daily, make_guest


def paste(client, cards, variant="classic"):
    deck = " ".join(cards)
    answers = [
        post_json(client, "games", mode="practice", variant=variant, deck=deck),
        post_json(client, "decks/read", variant=variant, deck=deck),
    ]
    [outcome] = {(each.status_code, each.json().get("code")) for each in answers}
    return outcome


def disguises(layout):
    other_suit = str.maketrans("cdhs", "dhsc")
    rows, stock = layout.rows(), layout.stock()
    return [
        layout.names(),
        [name.translate(other_suit) for name in layout.names()],
        [name for row in rows for name in row[::-1]] + stock,
        [name for row in rows for name in row] + stock[::-1],
    ]


@pytest.mark.parametrize("variant", ["classic", "double"])
def test_a_daily_cannot_be_pasted_in_any_disguise_until_it_closes(db, client, variant):
    daily = make_daily(variant)
    for cards in disguises(daily.deal.layout):
        assert paste(client, cards, variant) == (403, "deal_is_live")
    assert not Game.objects.exists()
    with time_machine.travel(daily.closes_at + timedelta(seconds=1)):
        assert paste(client, daily.deal.layout.names(), variant) == (200, None)


def test_a_race_cannot_be_pasted_as_any_variant_until_it_ends(db, client):
    ada, ben = make_guest(), make_guest()
    race = racing.make_running(ada, ben)
    cards = race.deal.layout.names()
    assert paste(client, cards, "open") == (403, "deal_is_live")
    assert paste(client, map(str, PACK)) == (200, None)
    racing.finish(race, {ada: None, ben: None})
    assert paste(client, cards, "open") == (200, None)


def is_take(move):
    return move not in "drux"


@pytest.mark.parametrize(
    ("gap_ms", "standing"),
    [
        (lambda at, move: 1 if at else 10_000, "held"),
        (lambda at, move: 100 if at % 20 else 30_000, "held"),
        (lambda at, move: 0 if 20 < at < 60 else 900, "ranked"),
        (lambda at, move: 900 if is_take(move) and at < 35 else 90, "ranked"),
    ],
    ids=["one burst", "several", "a backlog", "quick draws and a backlog"],
)
def test_a_burst_is_held_and_a_backlog_is_not(db, gap_ms, standing):
    daily = make_daily()
    line = daily.deal.line.split()
    times = list(accumulate(gap_ms(*each) for each in enumerate(line)))
    assert times[-1] > 150 * len(line)
    assert play_moves(start_daily(make_guest(), daily), line, times).standing == standing


def test_no_burst_is_held_where_the_pace_is_not_limited(db, settings):
    settings.PYRAMID_MIN_MS_PER_MOVE = 0
    daily = make_daily()
    line = daily.deal.line.split()
    game = play_moves(start_daily(make_guest(), daily), line, [8000] * len(line))
    assert game.standing == "ranked"
