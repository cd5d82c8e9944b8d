"""Fills an empty database with made-up results for the benchmarks, in bulk SQL.

A tenth of them are on today's daily, one for every player. The rest are spread over 90 earlier
dailies among three players in ten, so most players have one result and tie in their thousands on
the all-time board. The games have no logs; all that the boards read is as the site would store it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, Model

from dailies import schedule
from dailies.models import MODE, Daily
from games.boards.periods import periods_holding, today
from games.boards.scoring import BY_CLEAR, BY_POINTS
from games.deals import dealing
from games.models import Game
from games.ranking import Order
from leaderboards.boards.audiences import site_audience
from leaderboards.boards.daily import board_of
from leaderboards.models import DailyState, Result, Streak, Tally, Total
from leaderboards.storage import streaks
from leaderboards.storage.tallies import Attempts, daily_tally, points_tally, tried_tally
from players.models import Player
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC

EARLIER_DAILIES = 90


def fill(results: int) -> Player:
    """Gives a player to look as: one from the middle of today's board, who has no other result."""
    players = results // 10
    regulars = players * 3 // 10
    days = [_daily(ago) for ago in range(EARLIER_DAILIES + 1)]
    with transaction.atomic():
        _add_players(players)
        _run("CREATE TEMP TABLE turns (daily_id bigint, deal_id bigint, player_id bigint)")
        for ago, daily in enumerate(days):
            count, among = (players // 10, regulars) if ago else (players, players)
            _run(
                f"INSERT INTO turns SELECT {daily.pk}, {daily.deal_id}, "
                f"1 + (n + {ago * 7919}) %% {among} FROM numbers WHERE n <= {count}"
            )
        with _indexed_afterwards(Game):
            _add_games()
        with _indexed_afterwards(Result):
            _add_results()
        _run("DROP TABLE numbers")
        _run("DROP TABLE turns")
        _add_totals(days)
        _add_tallies()
        DailyState.objects.bulk_create(DailyState(daily=daily) for daily in days)
        Streak.objects.bulk_create(streaks.derive(Game.objects.all()))
    if connection.vendor == "postgresql":
        _run("VACUUM ANALYZE")  # As autovacuum would have, long before a site was this large.
    board = board_of(days[0], site_audience())
    middle = board.page(board.page_count() // 2 + 1)
    return next(place.player for place in middle if place.player.pk > regulars)


def give_history(days: int) -> None:
    """A clear of each earlier daily, for everyone who has a game under way."""
    dailies = ",".join(str(_daily(ago).pk) for ago in range(1, days + 1))
    playing = Game.objects.filter(status=Game.Status.ACTIVE)
    with transaction.atomic():
        _run(
            "CREATE TEMP TABLE turns AS SELECT daily.id AS daily_id, daily.deal_id, game.player_id "
            f"FROM {Daily._meta.db_table} daily, {Game._meta.db_table} game "
            f"WHERE daily.id IN ({dailies}) AND game.status = 'active'"
        )
        _add_games()
        _add_results("WHERE status = 'won' AND player_id IN (SELECT player_id FROM turns)")
        _run("DROP TABLE turns")
        streaks.refresh(list(playing.values_list("player", flat=True)))
    if connection.vendor == "postgresql":
        _run("VACUUM ANALYZE")  # Or PostgreSQL would be at this while the wins are timed.
        _run("CHECKPOINT")


def _daily(ago: int) -> Daily:
    day = today() - timedelta(days=ago)
    if daily := Daily.objects.filter(variant=CLASSIC.key, date=day).first():
        return daily
    seed = f"benchmark-{ago}"
    deal = dealing.unsaved_deal(Layout.from_seed(CLASSIC, seed), MODE, seed)
    deal.created_at -= timedelta(days=ago)
    return schedule.store_daily(deal, day)


def _add_players(players: int) -> None:
    _run(
        "CREATE TEMP TABLE numbers AS WITH RECURSIVE up(n) AS "
        f"(SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {players}) SELECT n FROM up"
    )
    name = "'player ' || n"
    _insert(
        Player, "numbers", id="n", name=name, name_key=name, look_key=name, is_guest="n %% 3 > 0"
    )


def _add_games() -> None:
    def noise(salt: int) -> str:
        """From 0 to 999, and the same in every run."""
        mixed = f"((player_id * {7907 + salt} + daily_id * 104729) %% 1000003)"
        return f"({mixed} * ({mixed} + {salt}) %% 999983 %% 1000)"

    a, b, c, d = map(noise, (12, 314, 2718, 16180))
    _insert(
        Game,
        "turns",
        id="CAST(daily_id * 10000000 + player_id AS text)",
        player_id="player_id",
        deal_id="deal_id",
        contest_id="daily_id",
        created_at="(SELECT created_at FROM games_deal WHERE id = deal_id)",
        mode="'daily'",
        competes="true",
        status="'won'",
        first_attempt="true",
        announced="true",
        time_ms=f"40000 + 61 * {a} + 59 * {b} + {c} * {c} * {c} / 2500",
        move_count=f"55 + {a} * {d} / 20000",
    )


def _add_results(condition: str = "") -> None:
    place = "rank() OVER (PARTITION BY contest_id ORDER BY time_ms, move_count)"
    _insert(
        Result,
        f"{Game._meta.db_table} {condition}",
        game_id="id",
        is_account="player_id %% 3 = 0",
        points=f"floor(0.5 + 100 / power({place}, 0.25))",
        daily_id="contest_id",
        **{column: column for column in ("player_id", "time_ms", "move_count")},
        **dict.fromkeys(("is_first", "is_ranked", "is_fastest", "is_shortest"), "true"),
    )


def _add_totals(days: list[Daily]) -> None:
    for period in {period for daily in days for period in periods_holding(daily.date)}:
        ids = ",".join(str(day.pk) for day in days if period.first <= day.date <= period.last)
        _insert(
            Total,
            f"{Result._meta.db_table} WHERE daily_id IN ({ids}) GROUP BY player_id, is_account",
            period=f"'{period.key}'",
            player_id="player_id",
            is_account="is_account",
            points="sum(points)",
            clears="count(*)",
            wins="count(*) FILTER (WHERE points = 100)",
        )


def _add_tallies() -> None:
    tallies: dict[tuple[str, int], Tally] = {}

    def add(board: str, bucket: int, is_account: bool, count: int) -> None:
        empty = Tally(board=board, bucket=bucket, everyone=0, accounts=0)
        tally = tallies.setdefault((board, bucket), empty)
        tally.everyone += count
        tally.accounts += count * is_account

    for order, scoring in BY_CLEAR.items():
        groups = _run(
            f"SELECT daily_id, min({order.fields[0]}), is_account, count(*) "
            f"FROM {Result._meta.db_table} "
            f"GROUP BY daily_id, {order.fields[0]} / {scoring.width}, is_account"
        )
        for daily_id, value, is_account, count in groups:
            for attempts in Attempts:
                add(
                    daily_tally(daily_id, attempts, order), scoring.bucket(value), is_account, count
                )
            if order is Order.MOVES:
                add(tried_tally(daily_id), 0, is_account, count)
    totals = Total.objects.values_list("period", "points", "is_account").annotate(Count("pk"))
    for period, points, is_account, count in totals:
        add(points_tally(period), BY_POINTS.bucket(points), is_account, count)
    Tally.objects.bulk_create(tallies.values())


@contextmanager
def _indexed_afterwards(model: type[Model]) -> Iterator[None]:
    """Building an index, or checking a key, once is far quicker than doing it row by row."""
    table = model._meta.db_table
    if connection.vendor == "sqlite":
        found = _run(
            "SELECT 'DROP INDEX ' || name, sql FROM sqlite_master "
            f"WHERE type = 'index' AND tbl_name = '{table}' AND sql IS NOT NULL"
        )
    else:
        found = _run(
            "SELECT 'DROP INDEX ' || indexname, indexdef FROM pg_indexes "
            f"WHERE tablename = '{table}' AND indexname NOT IN (SELECT conname FROM pg_constraint) "
            f"UNION ALL SELECT 'ALTER TABLE {table} DROP CONSTRAINT ' || conname, "
            f"'ALTER TABLE {table} ADD CONSTRAINT ' || conname || ' ' || pg_get_constraintdef(oid) "
            f"FROM pg_constraint WHERE conrelid = '{table}'::regclass AND contype = 'f'"
        )
    for drop, _ in found:
        _run(drop)
    yield
    for _, create in found:
        _run(create)


def _insert(model: type[Model], source: str, **expressions: str) -> None:
    """Every column that is not given an SQL expression gets its default."""
    defaults = {
        field.attname: field.get_db_prep_save(field.get_default(), connection)
        for field in model._meta.concrete_fields
        if field.attname not in expressions and not field.primary_key and not field.null
    }
    columns = ", ".join([*expressions, *defaults])
    values = ", ".join([*expressions.values(), *["%s"] * len(defaults)])
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values} FROM {source}"
    _run(sql, *defaults.values())


def _run(sql: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []
