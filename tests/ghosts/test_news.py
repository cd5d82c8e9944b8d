"""What a challenge's page says first, and of a ghost that sets no mark."""

import pytest

from games.models import Game
from tests.ghosts.haunting import attempt, play
from tests.support.factories import make_account
from tests.words.misses import parse


@pytest.mark.parametrize(
    ("times_ms", "heading"),
    [
        ({}, "Your ghost is ready"),
        ({"Bo": 50_000, "Cy": 70_000}, "Bo beat your ghost"),
        ({"Bo": 50_000, "Cy": 40_000}, "Cy and 1 other beat your ghost"),
        ({"Bo": 60_000}, "Bo tied with your ghost"),
        ({"Bo": 70_000}, "Your ghost beat Bo"),
        ({"Bo": 70_000, "Cy": 80_000}, "Your ghost is unbeaten"),
        ({"Robot": 1000}, "Robot has raced your ghost"),
    ],
)
def test_the_maker_reads_the_outcome_first(challenge, ada, client, client_of, times_ms, heading):
    play(attempt(ada, challenge), 30_000)
    for name, time_ms in times_ms.items():
        play(attempt(make_account(name), challenge), time_ms)
    page = parse(client_of(ada).get(challenge.get_absolute_url()).text)
    assert page.h1.text == heading
    assert not times_ms or page.select_one("main :is(h1, h2)") == page.h1
    assert parse(client.get(challenge.get_absolute_url()).text).h1.text == "Race Ada’s ghost"


@pytest.mark.parametrize("facts", [{"head_start": True, "assisted": True}, {"ruling": "struck"}])
def test_nobody_is_asked_to_beat_a_ghost_that_sets_no_mark(challenge, ada, ben, client_of, facts):
    Game.objects.filter(pk=challenge.game_id).update(**facts)
    invitation = client_of(ben).get(challenge.get_absolute_url()).text
    assert "This ghost sets no mark to beat." in invitation
    for untrue in ("Can you", "Ada cleared", "data-rank", "has no place"):
        assert untrue not in invitation
    for timed in ("1:00.0", f"{challenge.game.move_count} moves", "sets off with you"):
        assert (timed in invitation) == ("head_start" not in facts)
    play(attempt(ben, challenge), 30_000)
    assert "Ben has raced your ghost" in client_of(ada).get(challenge.get_absolute_url()).text
