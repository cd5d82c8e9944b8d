"""Make this release's sample database: `python -m tests.support.make_release`.

Beside it go every row as this release reads it, and the ids that a returning player would have.
"""

import gzip
import json
import tempfile
import tomllib
from pathlib import Path

from testbed.server import ROOT, Server, run_command
from testbed.waiting import wait_until
from tests.support.releases import FOLDER, PASSWORD, PLAYER, REVIEWED, SECRET_KEY, contents
from tests.support.visitor import Visitor


def play_a_little_of_everything(url):
    account, guest = Visitor(url), Visitor(url)
    won = account.start_game(seed="3")
    game = account.open_game(won)
    while game.heard[-1].get("status") != "won":
        game.send(type="hint")
        game.play(game.until("hint")["move"])
    account.submit("/account/signup/", username=PLAYER, password1=PASSWORD, password2=PASSWORD)
    account.post("players/1/follow").raise_for_status()
    findings = f"/games/{won}/review/findings/"
    account.submit(findings)
    challenge = account.submit(f"/games/{won}/ghost/").headers["location"]

    attempt = guest.submit(f"{challenge}start/").headers["location"].split("/")[-2]
    ghosted = guest.open_game(attempt)
    ghosted.play("24")
    ghosted.send(type="resign")
    ghosted.until("result")
    unfinished = guest.start_game(variant="double", seed="1")
    guest.open_game(unfinished).play("d", "d", "u")
    wait_until(lambda: REVIEWED in account.http.get(url + findings).text, "the review")
    session = guest.http.cookies["sessionid"]
    account.close()
    guest.close()
    return {"won": won, "unfinished": unfinished, "challenge": challenge, "session": session}


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as folder:
        site = {"PYRAMID_DATA_DIR": folder, "PYRAMID_SECRET_KEY": SECRET_KEY}
        demo = ("manage", "demo", "--bots", 4, "--days", 2, "--races", 2)
        run_command(*demo, **site).check_returncode()
        server = Server(**site).start()
        try:
            known = play_a_little_of_everything(server.url)
        finally:
            server.stop()
        known["rows"] = contents(**site)
        copy = Path(folder, "copy")
        run_command("manage", "backup_sqlite", copy, **site).check_returncode()
        (FOLDER / f"{version}.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
        (FOLDER / f"{version}.json.gz").write_bytes(gzip.compress(json.dumps(known).encode()))


if __name__ == "__main__":
    main()
