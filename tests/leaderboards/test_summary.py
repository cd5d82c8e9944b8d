import re

import pytest

from dailies.attempts import start_daily
from games import ending
from games.medals import medal_for
from games.models import Deal, Game
from practice.new_games import start_practice
from tests.leaderboards.playing import give_up, win_days, with_hint
from tests.races.racing import game_of, make_running
from tests.support.factories import make_daily, make_deal, win, win_daily


def summary_of(client, game):
    client.force_login(game.player)
    response = client.get(f"/games/{game.pk}/summary/")
    assert response.status_code == 200
    return response.context["summary"], response.text


@pytest.mark.parametrize(
    ("moves", "medal"), [(48, "gold"), (55, "gold"), (56, "silver"), (65, "silver"), (66, "bronze")]
)
def test_medals_against_a_par_of_fifty(moves, medal):
    assert medal_for(Game(deal=Deal(line="d " * 50), status="won", move_count=moves)) == medal


def test_a_ranked_clear(client, clock, trio):
    win_days(clock, trio[0], [-1])
    clock.shift(24 * 3600)
    daily = make_daily()
    win_daily(trio[1], daily)
    game = win_daily(trio[0], daily, time_ms=65_340, wasted_moves=2)

    summary, html = summary_of(client, game)
    assert summary.share_text == (
        "Pyramid Arena: Pyramid, 11 Mar 2026\n"
        f"🥇 1:05.3, {daily.deal.fewest_moves + 2} moves · 2 over par\n"
        "Rank 2 of 2 · 🔥 2-day streak"
    )
    assert summary.game.contest.share_url == "/leaderboards/daily/classic/2026-03-11/"
    assert all(words in html for words in ("<b>Gold<", "Rank 2", "2-day"))


def test_an_old_daily_is_shared_with_the_streak_as_it_was(client, clock, trio):
    win_days(clock, trio[0], [-3, -2, -1, 0])
    games = trio[0].games.order_by("deal__daily__date")

    assert summary_of(client, games[1])[0].share_text.endswith("2-day streak")
    assert summary_of(client, games[3])[0].share_text.endswith("4-day streak")


def test_an_unproved_line_is_never_called_par(client, clock, trio):
    summary, html = summary_of(client, win_daily(trio[0], make_daily("double")))

    assert summary.against_par == "Level with the best known"
    assert not re.search(r"\bpar\b", html, re.IGNORECASE)


def test_only_the_ranked_attempt_claims_the_rank(client, daily, trio):
    win_daily(trio[0], daily)
    unranked = {
        "Retry": win_daily(trio[0], daily),
        "Assisted": win(with_hint(trio[1], daily)),
        "Held": win_daily(trio[2], daily, time_ms=1000),
    }
    for label, game in unranked.items():
        summary, html = summary_of(client, game)
        assert label in summary.share_text
        assert "Rank " not in html
        assert (summary.medal is None) == (label == "Assisted")


def test_a_retry_that_is_too_fast_is_told(client, daily, trio):
    give_up(trio[0], daily)

    assert "until an admin" in summary_of(client, win_daily(trio[0], daily, time_ms=1000))[1]


def test_a_game_given_up(client, daily, trio):
    summary, _ = summary_of(client, give_up(trio[0], daily))

    assert (summary.medal, summary.against_par) == (None, "")
    assert summary.share_text.endswith("0 of 28 cards cleared")


def test_practice_shares_its_deal_and_a_live_race_does_not(client, clock, trio):
    ada, ben, _ = trio
    deal = make_deal()
    assert summary_of(client, win(start_practice(ada, deal)))[0].game.contest.share_url == (
        f"/deal/classic/{deal.seed}/"
    )
    racing = win(game_of(make_running(ada, ben), ada))
    assert summary_of(client, racing)[0].game.contest.share_url == "/"


def test_it_is_for_the_games_own_player_once_it_is_over(client, daily, trio):
    game = start_daily(trio[0], daily)
    url = f"/games/{game.pk}/summary/"
    client.force_login(trio[0])
    assert client.get(url).status_code == 409

    ending.resign(game.pk)
    client.force_login(trio[1])
    assert client.get(url).status_code == 403
    client.logout()
    assert client.get(url).status_code == 403
