"""What a release stored opens whole in every later one. These files are never made again."""

import gzip
import json

import pytest

from pyramid_engine.records import Record
from testbed.server import Server, run_command
from tests.support.releases import (
    PASSWORD,
    PLAYER,
    REVIEWED,
    SECRET_KEY,
    contents,
    open_release,
    releases,
)


@pytest.mark.parametrize("archive", releases(), ids=lambda archive: archive.name)
def test_a_released_database_opens_whole(archive, tmp_path, new_visitor):
    beside = archive.with_name(archive.name.replace("sqlite3", "json"))
    known = json.loads(gzip.decompress(beside.read_bytes()))
    site = {"PYRAMID_DATA_DIR": tmp_path, "PYRAMID_SECRET_KEY": SECRET_KEY}
    open_release(archive, tmp_path)

    rows_now = contents(**site)
    for model, rows in known["rows"].items():
        for row in rows:
            assert any(row.items() <= now.items() for now in rows_now[model]), (model, row)

    # The sample's sessions would otherwise run out one day.
    renew = "Session.objects.update(expire_date='2999-01-01T00:00Z')"
    run_command("manage", "shell", "-c", renew, **site).check_returncode()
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
    finally:
        server.stop()
    audit = run_command("manage", "audit", **site)
    assert audit.returncode == 0, audit.stdout
