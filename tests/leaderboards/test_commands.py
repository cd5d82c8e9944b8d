import io
from itertools import count

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from dailies.attempts import start_daily
from dailies.models import Daily
from games.deals import dealing
from games.models import Deal, Game, LoggedMove
from leaderboards.models import DailyState, Result, Streak, Tally, Total
from leaderboards.ratings.models import Rating
from moderation.admin.queue import count_waiting
from players.models import Player
from pyramid_site.demo.bots import CHEATS
from races.models import Race, Racer
from testbed.boards_fill import fill
from tests.leaderboards.playing import DAY, NOON, assert_equal_to_a_rebuild, board, give_up, points
from tests.races.racing import make_finished
from tests.support.factories import make_daily, make_deal, win_daily
from tournaments.models import Tournament

BOARDS = ("daily/classic/today", "points/week", "points/all", "streaks", "ratings/classic")


def run(*arguments):
    """The exit status, and the lines printed."""
    out = io.StringIO()
    try:
        call_command(*arguments, stdout=out)
    except CommandError as error:
        return error.returncode, out.getvalue().splitlines()
    return 0, out.getvalue().splitlines()


@pytest.fixture
def played(client, daily, trio):
    """Ada's ranked clear, on a site with a little of everything."""
    ada, ben, cy = trio
    game = win_daily(ada, daily, wasted_moves=2)
    give_up(ben, daily)
    win_daily(ben, daily)
    start_daily(cy, daily)
    make_finished({ada: 50_000, ben: None}, public=True)
    points(client)
    return game


def test_a_sound_site_passes_the_audit_and_a_rebuild_changes_nothing(played):
    assert run("audit") == (0, ["No differences, in 6 games and all standings."])
    assert run("rebuild") == (0, ["All standings are rebuilt. Rows corrected: 0."])


def changing_game(**fields):
    return lambda game: Game.objects.filter(pk=game.pk).update(**fields)


def changing_move(at, **fields):
    return lambda game: LoggedMove.objects.filter(game=game, seq=at).update(**fields)


TAMPERING = {
    "time_ms is 59999, but its log gives 60000": changing_game(time_ms=59_999),
    "move_count is 40, but": changing_game(move_count=40),
    "stored as resigned, but its log wins": changing_game(status="resigned"),
    "has is_ranked True, not False": changing_game(assisted=True),
    "is not played for a place": changing_game(competes=False),
    "judged as a clear, but is none": lambda _: Game.objects.update(too_fast=True),
    "after its deadline": changing_game(deadline=F("started_at")),
    "move 1 of its log is illegal": changing_move(1, move="0+1"),
    "run backwards": changing_move(3, at_ms=0),
    "its log has a gap": lambda game: game.log.filter(seq=2).delete(),
    "not those of its seed": lambda game: Deal.objects.update(seed="other"),
    "its line does not win": lambda game: Deal.objects.update(line="d"),
    "its deal cannot be read": lambda game: Deal.objects.update(cards="Ac"),
    "has place 1, not 2": lambda game: Racer.objects.update(place=1),
}


@pytest.mark.parametrize("report", TAMPERING)
def test_the_audit_finds_a_result_that_differs_from_its_log(played, report):
    TAMPERING[report](played)
    status, lines = run("audit")

    assert status == 1
    assert any(report in line for line in lines), lines


def wipe():
    for model in (Result, Total, Streak, Tally, DailyState, Rating):
        model.objects.all().delete()


DAMAGE = {
    "has time_ms 1, not 60000": lambda: Result.objects.filter(is_ranked=True).update(time_ms=1),
    "has points 200, not 100": lambda: Total.objects.update(points=2 * F("points")),
    "has points 7, not 100": lambda: Result.objects.update(points=7),
    "has everyone 2, not 1": lambda: Tally.objects.update(everyone=2 * F("everyone")),
    "has best 9, not 1": lambda: Streak.objects.update(best=9),
    "has races 2, not 1": lambda: Rating.objects.update(races=2),
    "should not exist": lambda: Total.objects.filter(period="all").update(period="1999-01"),
    "is missing": wipe,
}


@pytest.mark.parametrize("report", DAMAGE)
def test_the_audit_reports_damaged_standings_and_only_a_rebuild_mends_them(client, played, report):
    before = [board(client, path) for path in BOARDS]
    DAMAGE[report]()

    status, lines = run("audit")
    assert status == 1
    assert any(report in line for line in lines), lines
    assert run("audit") == (status, lines)

    run("rebuild")
    assert [board(client, path) for path in BOARDS] == before
    assert run("audit")[0] == 0


@pytest.fixture
def no_solver(monkeypatch):
    indexes = count()

    def find_winnable(variant, purpose, *_, **__):
        return make_deal(variant.key, purpose, next(indexes))

    monkeypatch.setattr(dealing, "find_winnable", find_winnable)
    monkeypatch.setattr("games.solver_pool.close", lambda: None)


def test_the_demos_bots_really_play(client, clock, no_solver, settings):
    settings.PYRAMID_DAILY_VARIANTS = ["classic", "single"]  # The expert is slow at `double`.
    closed_before = make_daily(day=NOON.date() - DAY)

    assert run("demo", "--bots=6", "--days=2", "--races=2")[0] == 0

    assert run("audit")[0] == 0
    assert all(bot.is_bot and not bot.has_usable_password() for bot in Player.objects.all())
    assert Daily.objects.count() == 6
    assert Game.objects.filter(deal__daily__date=NOON.date() - 2 * DAY).exists()
    assert not closed_before.deal.games.exists()
    assert not Game.objects.filter(status="active").exists()
    assert Race.objects.filter(finished_at__isnull=False, event_url="").count() == 2
    assert "Bot " in client.get(Tournament.objects.get(race__number=5).get_absolute_url()).text
    for path in ("points/all", "streaks", "ratings/classic"):
        assert {row["is_bot"] for row in board(client, path)["rows"]} == {True}

    assert run("demo", "--bots=6", "--days=2", "--races=0")[0] == 0
    assert Player.objects.count() == 6 + len(CHEATS)
    assert count_waiting()[:2] == (1, 1)
    assert_equal_to_a_rebuild()


def test_the_demo_refuses_numbers_it_cannot_use(db):
    assert run("demo", "--bots=1")[0] == run("demo", "--days=-1")[0] == 2
    assert not Player.objects.exists()


def test_the_benchmark_fills_what_the_site_would_have_stored(transactional_db):
    fill(1000)

    assert Result.objects.count() == 1000
    assert_equal_to_a_rebuild()
