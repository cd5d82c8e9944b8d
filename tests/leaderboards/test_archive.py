import re
import shlex

from click.testing import CliRunner

from dailies.attempts import start_daily
from pyramid_site.cli import main
from tests.leaderboards.playing import DAY, NOON, give_up, text_of
from tests.support.factories import make_daily, win_daily


def test_a_month_has_its_winners_and_the_viewers_days(client, clock, daily, trio):
    ada, ben, cy = trio
    winning = [win_daily(ada, daily), win_daily(ben, daily)]
    win_daily(cy, daily, wasted_moves=1)
    win_daily(cy, make_daily("double"))
    clock.shift(DAY)
    give_up(cy, make_daily())
    clock.shift(DAY)
    make_daily()
    client.force_login(cy)

    page = client.get("/archive/")
    days = [
        (day.daily.date.day, {winner.player for winner in day.winners})
        for day in page.context["days"]
    ]
    assert days == [(13, set()), (12, set()), (11, {ada, ben})]
    assert re.findall(r'class="day (won|tried)"[^>]*>(\d+)<', page.text) == [
        ("won", "11"),
        ("tried", "12"),
    ]
    assert all(f"/games/{game.pk}/replay/" in page.text for game in winning)
    assert f"Par {daily.deal.fewest_moves}" in page.text
    assert "Best known" in text_of(client, "/archive/double/2026-03/")


def test_months_link_from_the_first_daily_to_today(client, daily):
    make_daily(day=(NOON - 45 * DAY).date())

    def steps(month):
        context = client.get(f"/archive/classic/{month}/").context
        return [context[step] and context[step].key for step in ("earlier", "later")]

    assert steps("2026-03") == ["2026-02", None]
    assert steps("2026-01") == [None, "2026-02"]
    assert "No dailies in this month" in text_of(client, "/archive/classic/2026-02/")


def test_a_past_daily_is_offered_unranked(client, clock, daily, trio):
    clock.shift(2 * DAY)

    assert "Play it, unranked" in text_of(client, "/leaderboards/daily/classic/2026-03-11/")
    assert start_daily(trio[0], daily).standing == "practice"


def test_the_command_on_a_closed_daily_checks_its_seed(client, clock, daily):
    clock.shift(2 * DAY)
    page = text_of(client, "/leaderboards/daily/classic/2026-03-11/")
    command = page.split('data-copy="pyramid-arena ')[1].split('"')[0]

    done = CliRunner().invoke(main, shlex.split(command))
    assert done.exit_code == 0
    assert "The seed matches the hash." in done.output
    assert done.stdout.replace("Stock:", "").split() == daily.deal.cards.split()
