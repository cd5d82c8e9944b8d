"""Dates, weeks and months, with a controlled clock."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from clubs import membership
from dailies.attempts import start_daily
from games.rulings import rule
from games.verdicts import Ruling
from tests.clubs.clubbing import (
    DAY,
    MONDAY,
    assert_no_faults,
    clear,
    client_of,
    do,
    give_up,
    make_club,
    rows,
    table,
)
from tests.support.factories import make_account, make_daily, win_daily

TO_THE_CLOSE = timedelta(hours=13)
"""From noon."""
TICK = timedelta(microseconds=1)


def test_a_month_with_absences_ties_and_a_member_who_leaves(clock):
    """Ada always wins, but is away for 10 days. Ben and Cy always tie. Di leaves on the 18th."""
    clock.move_to(MONDAY - DAY)
    ada, ben, cy, di = (make_account(name) for name in ("Ada", "Ben", "Cy", "Di"))
    club = make_club(ada, ben, cy, di)
    for number in range(1, 32):
        clock.move_to(MONDAY.replace(day=number))
        daily = make_daily()
        if not 6 <= number <= 15:
            clear(ada, daily, 40)
        clear(ben, daily, 50)
        clear(cy, daily, 50)
        clear(di, daily, 60)
        if number == 17:
            # Four score 80, 50, 50 and 20, which happened 7 times; three score 63, 63 and 25.
            assert rows(ada, club, "month") == [
                (1, "Ben", 10 * 63 + 7 * 50),
                (1, "Cy", 980),
                (3, "Ada", 7 * 80),
                (4, "Di", 10 * 25 + 7 * 20),
            ]
        if number == 18:
            assert do(di, club, "leave") == "ok"
        if number % 4 == 0:
            table(ada, club, "week")  # So that some tables are kept up, and others made at once.

    clock.move_to(MONDAY.replace(day=31) + TO_THE_CLOSE)
    # Without Di, three score 75, 38 and 38, and two 50 each. Ada's 21st day is dropped.
    month = table(ben, club, "2026-03")
    assert month["closed"]
    assert rows(ben, club, "2026-03") == [(1, "Ada", 1500), (2, "Ben", 880), (2, "Cy", 880)]
    assert month["rows"][0]["earned"] == [75] * 5 + [None] * 10 + [75] * 16
    assert [month["dates"][index] for index in month["rows"][0]["dropped"]] == ["2026-03-31"]
    assert rows(ben, club, "2026-W10") == [
        (1, "Ada", 4 * 80),
        (2, "Ben", 3 * 63 + 2 * 50),
        (2, "Cy", 289),
        (4, "Di", 3 * 25 + 2 * 20),
    ]
    week = table(ben, club, "2026-W11")
    assert [each["name"] for each in week["absent"]] == ["Ada"]
    assert rows(ben, club, "2026-W12") == [(1, "Ada", 375), (2, "Ben", 190), (2, "Cy", 190)]
    page = BeautifulSoup(client_of(cy).get(f"/clubs/{club.pk}/champions/").text, "html.parser")
    assert [" ".join(title.text.split()) for title in page.select(".club-items li")] == [
        "Ada March 2026 1500 points",
        "Ada 23 Mar to 29 Mar 2026 375 points",
        "Ada 16 Mar to 22 Mar 2026 375 points",
        "Ben · Cy 9 Mar to 15 Mar 2026 315 points",
        "Ada 2 Mar to 8 Mar 2026 320 points",
        "Ada 23 Feb to 1 Mar 2026 80 points",
    ]
    assert_no_faults()


def test_only_a_ranked_first_attempt_is_a_result(daily):
    names = "Won Hinted Held Retried Playing Idle".split()
    won, hinted, held, retried, playing, idle = players = [make_account(name) for name in names]
    club = make_club(*players)
    win_daily(won, daily)
    clear(hinted, daily, 30, assisted=True)
    too_fast = win_daily(held, daily, time_ms=1000)
    give_up(retried, daily)
    clear(retried, daily, 20)
    start_daily(playing, daily)
    clear(make_account("Stranger"), daily, 10)
    clear(idle, make_daily("double"), 10)

    today = table(idle, club)
    assert rows(idle, club) == [(1, "Won", 83), *((2, name, 0) for name in names[1:5])]
    assert {(row["time_ms"], row["move_count"]) for row in today["rows"][1:]} == {(None, None)}
    assert today["absent"] == [{"player": idle.pk, "name": "Idle"}]
    assert rows(idle, club, "week") == rows(idle, club)

    rule(too_fast.pk, Ruling.APPROVED)
    assert rows(idle, club, "week")[:2] == [(1, "Held", 83), (2, "Won", 67)]


@pytest.mark.parametrize(("after", "counts"), [(TO_THE_CLOSE - TICK, True), (TO_THE_CLOSE, False)])
def test_a_date_counts_for_one_who_joins_before_it_closes(clock, daily, trio, after, counts):
    ada, ben, _ = trio
    club = make_club(ada)
    clear(ada, daily, 60)
    clear(ben, daily, 50)
    assert rows(ada, club, "week") == [(1, "Ada", 50)]
    clock.move_to(MONDAY + after)
    membership.join(ben, club.invite)
    expected = [(1, "Ben", 67), (2, "Ada", 33)] if counts else [(1, "Ada", 50)]
    assert rows(ben, club, "week") == rows(ben, club, "2026-03-02") == expected


@pytest.mark.parametrize("was_read", [True, False])
def test_only_a_ruling_alters_a_closed_season(clock, daily, trio, was_read):
    ada, ben, cy = trio
    club = make_club(ada, ben)
    clear(ada, daily, 60, moves=55)
    winner = clear(ben, daily, 50, moves=70)
    clear(cy, daily, 40)
    clock.move_to(MONDAY + 6 * DAY + TO_THE_CLOSE)
    closed = [(1, "Ben", 67), (2, "Ada", 33)]
    if was_read:
        assert rows(ada, club, "2026-W10") == closed

    assert do(ada, club, "settings", by="moves") == "ok"
    assert rows(ada, club, "month") == [(1, "Ada", 67), (2, "Ben", 33)]
    assert do(ben, club, "leave") == "ok"
    assert rows(ada, club, "month") == [(1, "Ada", 50)]
    membership.join(cy, club.invite)
    assert do(ada, club, "settings", variant="double") == "ok"
    assert rows(ada, club, "month") == []
    assert rows(cy, club, "2026-W10") == rows(cy, club, "2026-03-02") == closed
    assert table(cy, club, "2026-W10")["by"] == "time"

    rule(winner.pk, Ruling.STRUCK)
    assert rows(ada, club, "2026-W10") == [(1, "Ada", 67), (2, "Ben", 0)]
    assert_no_faults()


def test_leaving_in_a_seasons_last_instant_alters_it(clock, daily, trio, club):
    ada, ben, _ = trio
    clear(ada, daily, 60)
    clear(ben, daily, 50)
    clock.move_to(MONDAY + 6 * DAY + TO_THE_CLOSE - TICK)
    assert not table(ada, club, "2026-W10")["closed"]
    do(ben, club, "leave")
    clock.shift(DAY)
    assert rows(ada, club, "2026-W10") == [(1, "Ada", 50)]


def test_coming_back_restores_the_days_of_membership_and_no_others(clock, daily, trio, club):
    ben = trio[1]
    clear(ben, daily, 50)
    clock.shift(DAY)
    do(ben, club, "leave")
    clear(ben, make_daily(), 50)
    clock.shift(DAY)
    membership.join(ben, club.invite)
    assert table(ben, club, "week")["rows"][0]["earned"] == [50, *[None] * 6]


@pytest.mark.parametrize(
    ("period", "status"),
    [
        *((each, 400) for each in ("all", "soon", "2026-02-30", "2026-W54", "2026-13")),
        *((each, 400) for each in ("0001-01-01", "0001-01")),
        *((each, 404) for each in ("2026-03-03", "2026-W11", "2026-04", "9999-12-31")),
        *((each, 200) for each in ("2020-01-01", "2020-W01", "2020-01")),
    ],
)
def test_periods_outside_the_clubs_life(trio, club, period, status):
    client = client_of(trio[0])
    assert client.get(f"/api/v1/clubs/{club.pk}/table/{period}").status_code == status
    assert client.get(club.table_url(period)).status_code == status
    assert not club.tables.exists()


def test_a_week_that_no_year_has_is_told_a_clubs_own_periods(trio, club):
    refusal = client_of(trio[0]).get(f"/api/v1/clubs/{club.pk}/table/2026-W54").json()
    assert refusal["message"].endswith("today, week or month.")
