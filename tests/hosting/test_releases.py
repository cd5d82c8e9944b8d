"""What a release stored opens whole in every later one. These files are never made again."""

import pytest

from pyramid_engine.records import Record
from testbed.server import Server, run_command
from tests.support.releases import (
    PASSWORD,
    PLAYER,
    REVIEWED,
    SECRET_KEY,
    SESSIONS_END,
    contents,
    known_of,
    open_release,
    releases,
)

pytestmark = pytest.mark.operations

# The sample's race would otherwise have run out, and so would its tournament.
WIND_BACK = """
from django.db.models import F
from django.utils import timezone
Tournament.objects.update(changed_at=timezone.now())
for race in Race.objects.filter(finished_at=None):
    by = timezone.now() - race.starts_at
    Race.objects.filter(pk=race.pk).update(starts_at=F("starts_at") + by)
    games = Game.objects.filter(racer__race=race)
    games.update(started_at=F("started_at") + by, deadline=F("deadline") + by)
    print(race.deal.line)
"""


def as_now(model, row):
    """Where a row of 0.1.0 has gone."""
    if model == "sessions.Session":
        row["expire_date"] = SESSIONS_END
    if model == "games.Daily":
        return "dailies.Daily", row
    if model == "games.Deal" and "verdict" in row:
        row["solver_status"] = row.pop("verdict")
    if model == "games.Game" and "daily_id" in row:
        if daily_id := row.pop("daily_id"):
            row["contest_id"] = daily_id
        else:
            del row["first_attempt"]  # It was only kept for dailies.
    if model == "ghosts.Attempt":
        facts = {
            "first_attempt": row["is_first"],
            "knew_deal": row["is_first"] and row["knew_deal"],
        }
        ids = {
            "id": row["game_id"],
            "player_id": row["player_id"],
            "contest_id": row["challenge_id"],
        }
        return "games.Game", facts | ids
    return model, row


def assert_holds(now, then):
    """Fields may have been added, at any depth."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def assert_opens_whole(archive, new_visitor, data_dir, **settings):
    known = known_of(archive)
    site = settings | {"PYRAMID_DATA_DIR": data_dir, "PYRAMID_SECRET_KEY": SECRET_KEY}
    open_release(archive, data_dir, **settings)

    rows_now = contents(**site)
    for model, rows in known["rows"].items():
        for label, row in (as_now(model, dict(row)) for row in rows):
            assert any(row.items() <= now.items() for now in rows_now[label]), (model, row)
    assert known["session"] in {row["session_id"] for row in rows_now["players.Device"]}
    head_starts = [game["id"] for game in rows_now["games.Game"] if game["head_start"]]
    assert head_starts == ([known["head_start"]] if "head_start" in known else [])

    wound = run_command("manage", "shell", "-v0", "-c", WIND_BACK, **site)
    wound.check_returncode()
    server = Server(**site).start()
    try:
        guest, account = new_visitor(server), new_visitor(server)
        guest.http.cookies.set("sessionid", known["session"], domain="127.0.0.1")
        unfinished = guest.open_game(known["unfinished"])
        assert unfinished.state["moves"] == ["d", "d", "u"]
        assert unfinished.play("d")[0]["seq"] == 4

        account.submit("/account/login/", login=PLAYER, password=PASSWORD)
        assert account.get("session").json()["player"]["name"] == PLAYER
        record = Record.from_json(account.get(f"games/{known['won']}/record").json())
        assert record.replay().position.won
        race = known["rows"]["races.Race"][0]["code"]
        for page in (known["challenge"], f"/games/{known['won']}/review/", f"/race/{race}/"):
            assert account.http.get(server.url + page).status_code == 200
        assert REVIEWED in account.http.get(f"{server.url}/games/{known['won']}/review/").text

        if "under_way" in known:
            assert_answers_as_before(account, known)
            assert_race_goes_on(guest, known["under_way"], wound.stdout.split())
        if "recovery_code" in known:
            back = new_visitor(server).post("session/claim", code=known["recovery_code"])
            assert back.json()["player"] == guest.get("session").json()["player"]
        assert_old_session_can_be_signed_out(guest, new_visitor(server))
    finally:
        server.stop()
    audit = run_command("manage", "audit", **site)
    assert audit.returncode == 0, audit.stdout


def assert_answers_as_before(account, known):
    for route, answer in known["answers"].items():
        answer.pop("text", None)  # A text for a chat ends with the site's address.
        assert_holds(account.http.get(f"{account.url}/api/v1/{route}").json(), answer)
    download = known["download"]
    del download["exported_at"], download["player"]["last_login"]
    if "devices" in download:
        download["devices"].append({})  # The one that has just signed in.
    assert_holds(account.http.get(f"{account.url}/account/data/").json(), download)


def assert_old_session_can_be_signed_out(guest, new_phone):
    before = guest.get("session/devices").json()["rows"]
    new_phone.post("session/claim", code=guest.post("session/transfer").json()["code"])
    assert len(new_phone.get("session/devices").json()["rows"]) == len(before) + 1 > 1
    new_phone.submit("/account/devices/")
    assert guest.get("session").json()["player"] is None


def assert_race_goes_on(guest, code, line):
    race = guest.get(f"races/{code}").json()
    game = guest.open_game(race["game"])
    assert (race["phase"], game.state["moves"]) == ("running", ["d", "d"])
    assert game.win(["d", "d", "x", *line])["standing"] == "ranked"
    assert [racer["place"] for racer in guest.get(f"races/{code}").json()["racers"]] == [1, 2]


@pytest.mark.parametrize("archive", releases(), ids=lambda archive: archive.name)
def test_a_released_sqlite_database_opens_whole(archive, tmp_path, new_visitor):
    assert_opens_whole(archive, new_visitor, tmp_path)


@pytest.mark.parametrize("archive", releases("postgresql"), ids=lambda archive: archive.name)
def test_a_released_postgresql_database_opens_whole(archive, tmp_path, new_visitor, postgres):
    assert_opens_whole(archive, new_visitor, tmp_path, DATABASE_URL=postgres.new_database())
