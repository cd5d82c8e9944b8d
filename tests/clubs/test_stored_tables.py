"""The stored tables: keeping them up, auditing them and remaking them."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from clubs import audit, tables
from clubs.models import Bar, Change, Member, SeasonTable
from games.boards.periods import Period
from tests.clubs.clubbing import assert_no_faults, client_of, rows
from tests.support.factories import win_daily


def run(command):
    out = StringIO()
    call_command(command, stdout=out)
    return out.getvalue()


def test_audit_finds_a_wrong_table_and_rebuild_remakes_it_and_its_page(daily, trio, club):
    ada = trio[0]
    win_daily(ada, daily)
    assert rows(ada, club, "week") == [(1, "Ada", 50)]
    assert run("audit").startswith("No differences")

    table = SeasonTable.objects.get()
    table.lines[0][2] = 9999
    table.save()
    for _ in range(3):
        assert ">9999<" in client_of(ada).get(club.table_url("week")).text
    with pytest.raises(CommandError, match="1 difference"):
        run("audit")

    assert "Rows corrected: 1." in run("rebuild")
    assert ">9999<" not in client_of(ada).get(club.table_url("week")).text
    assert run("audit").startswith("No differences")


def test_audit_finds_a_club_without_an_owner_and_a_barred_member(trio, club):
    Member.objects.update(role="member")
    Bar.objects.create(club=club, player=trio[1])
    assert list(audit.faults()) == [
        f"Club {club.pk} has no owner.",
        f"Player {trio[1].pk} is in club {club.pk}, which has barred them.",
    ]


def test_a_table_that_is_behind_is_no_fault_and_the_chore_brings_it_up(daily, trio, club):
    rows(trio[0], club, "month")
    win_daily(trio[0], daily)
    assert SeasonTable.objects.get().lines == []
    assert_no_faults()
    tables.take_in_changes()
    assert (len(SeasonTable.objects.get().lines), Change.objects.count()) == (1, 0)


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_win_while_a_table_is_worked_out_is_not_lost(
    monkeypatch, daily, trio, club, is_overtaken
):
    ada, ben, _ = trio
    win_daily(ada, daily)
    store = tables._store

    def store_late(*arguments):
        monkeypatch.undo()
        win_daily(ben, daily, time_ms=50_000)
        if is_overtaken:
            tables.take_in_changes()
        store(*arguments)

    monkeypatch.setattr(tables, "_store", store_late)
    tables.current_tables(club, [Period.parse("week")])
    assert rows(ada, club, "week") == [(1, "Ben", 67), (2, "Ada", 33)]
