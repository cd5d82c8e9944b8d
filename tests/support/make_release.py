"""Make a release's sample databases: `python -m tests.support.make_release NAME [CHECKOUT]`.

CHECKOUT, with its own `.venv`, is the release; by default it is this one. It is only used from
outside, as a host and players would. Beside each database go every row as that release reads it,
what its API answered, and the ids and cookies that returning players would have.
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bs4 import BeautifulSoup

from testbed.server import ROOT, Server, product_environment
from testbed.services import Postgres, postgres_program
from testbed.waiting import wait_until
from tests.support.releases import FOLDER, PASSWORD, PLAYER, PRINT_EVERY_ROW, REVIEWED, SECRET_KEY
from tests.support.visitor import Visitor


class Site:
    def __init__(self, checkout, **settings):
        self.checkout = checkout
        self.settings = settings | {"PYRAMID_SECRET_KEY": SECRET_KEY}
        self.command = (str(checkout / ".venv/bin/python"), "-m", "pyramid_site")

    def manage(self, *arguments):
        command, environment = (
            [*self.command, "manage", *arguments],
            product_environment(**self.settings),
        )
        return subprocess.check_output(command, cwd=self.checkout, env=environment, text=True)

    def shell(self, code):
        return self.manage("shell", "-v0", "-c", code)

    def serve(self):
        pace = {"PYRAMID_MIN_MS_PER_MOVE": 150}  # So every clear sent at once is too fast.
        return Server(command=self.command, **self.settings | pace).start(self.checkout)

    def win(self, visitor, game_id):
        line = self.shell(f"print(Game.objects.get(pk={game_id!r}).deal.line)").split()
        visitor.open_game(game_id).win(line)
        return game_id


def give_up(visitor, game_id, *moves):
    game = visitor.open_game(game_id)
    game.play(*moves)
    game.send(type="resign")
    game.until("result")


def begun_by(visitor, path, **fields):
    return visitor.submit(path, **fields).headers["location"].split("/")[-2]


def race(host, rival, **options):
    code = host.post("races", variant="classic", **options).json()["code"]
    rival.post(f"races/{code}/join").raise_for_status()
    host.post(f"races/{code}/start").raise_for_status()
    return code, *(each.get(f"races/{code}").json()["game"] for each in (host, rival))


def hold_an_evening(site, organiser, guest, club):
    """A tournament of the club's, left in its first break."""
    plan = {"name": "Sample Cup", "variant": "classic", "rounds": 2, "club": club}
    route = f"tournaments/{organiser.post('tournaments', **plan).json()['code']}"
    for each in organiser, guest:
        each.post(f"{route}/join").raise_for_status()
    organiser.post(f"{route}/next-round").raise_for_status()
    site.win(organiser, organiser.get(route).json()["game"])
    give_up(guest, guest.get(route).json()["game"], "d")
    wait_until(lambda: guest.get(route).json()["phase"] == "break", "the break")
    return route


def recovery_code(visitor):
    page = "/account/recovery-code/"
    seen = BeautifulSoup(visitor.http.get(visitor.url + page).text, "html.parser")
    made = visitor.submit(page, seen=seen.select_one("[name=seen]")["value"])
    return BeautifulSoup(made.text, "html.parser").select_one("#code").text


def play_a_little_of_everything(site, url):
    visitors = account, rival, guest, admin = [Visitor(url) for _ in range(4)]
    won = account.start_game(seed="3")
    game = account.open_game(won)
    while game.heard[-1].get("status") != "won":
        game.send(type="hint")
        game.play(game.until("hint")["move"])
    for each, name in ((account, PLAYER), (rival, "Rival"), (admin, "Keeper")):
        each.submit("/account/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    site.shell("Player.objects.filter(name='Keeper').update(is_staff=True, is_superuser=True)")
    account.post("players/1/follow").raise_for_status()
    findings = f"/games/{won}/review/findings/"
    account.submit(findings)
    head_start = begun_by(rival, f"/games/{won}/review/play-on/", step=game.seq - 1)
    rival.open_game(head_start).play(
        site.shell(f"print(Game.objects.get(pk={won!r}).hinted_line)").split()[-1]
    )

    challenge = account.submit(f"/games/{won}/ghost/").headers["location"]
    site.win(guest, begun_by(guest, f"{challenge}start/"))
    give_up(guest, begun_by(guest, f"{challenge}start/"), "24")
    give_up(rival, begun_by(rival, f"{challenge}start/"), "24")

    club = account.post("clubs", name="Sample Club").json()
    for each in rival, guest:
        each.post("clubs/join", invite=club["invite"]).raise_for_status()
    evening = hold_an_evening(site, account, guest, club["id"])
    guest.submit("/report/player/1/", reason="other", note="A sample report")

    for each, ruling in ((account, "approved"), (rival, "struck"), (guest, None)):
        daily = site.win(each, each.start_game("daily"))
        if ruling:
            admin.submit(f"/admin/games/game/{daily}/rule/", **{ruling: "yes"})
    site.win(account, account.start_game("daily"))
    hinted = account.open_game(account.start_game("daily", "double"))
    hinted.send(type="hint")
    hinted.until("hint")
    hinted.send(type="resign")

    _, held, lost = race(account, rival, public=True)
    site.win(account, held)
    give_up(rival, lost)
    under_way, own, rivals = race(guest, rival)
    guest.open_game(own).play("d", "d")
    give_up(rival, rivals)
    unfinished = guest.start_game(variant="double", seed="1")
    guest.open_game(unfinished).play("d", "d", "u")
    wait_until(lambda: REVIEWED in account.http.get(url + findings).text, "the review")

    day = datetime.now(UTC).date()
    routes = [
        *(f"leaderboards/daily/classic/{day}?attempts={each}" for each in ("first", "best")),
        *(
            "leaderboards/points/all",
            "leaderboards/streaks?by=best",
            "leaderboards/ratings/classic",
            f"{evening}/standings",
            f"clubs/{club['id']}",
        ),
    ]
    known = {
        "won": won,
        "unfinished": unfinished,
        "challenge": challenge,
        "session": guest.cookie("session"),
        "recovery_code": recovery_code(guest),
        "under_way": under_way,
        "head_start": head_start,
        "answers": {route: account.http.get(f"{url}/api/v1/{route}").json() for route in routes},
        "download": account.http.get(f"{url}/account/data/").json(),
    }
    for each in visitors:
        each.close()
    return known


def fill(site):
    site.manage("demo", "--bots=4", "--days=2", "--races=2")
    server = site.serve()
    try:
        known = play_a_little_of_everything(site, server.url)
    finally:
        server.stop()
    return known | {"rows": json.loads(site.shell(PRINT_EVERY_ROW))}


def keep(name, content):
    (FOLDER / f"{name}.gz").write_bytes(gzip.compress(content))


def main(name, checkout=ROOT):
    with tempfile.TemporaryDirectory() as folder:
        site, copy = Site(Path(checkout), PYRAMID_DATA_DIR=folder), Path(folder, "copy")
        keep(f"{name}.json", json.dumps(fill(site)).encode())
        site.manage("backup_sqlite", str(copy))
        keep(f"{name}.sqlite3", copy.read_bytes())

        postgres = Postgres().start()
        try:
            url = site.settings["DATABASE_URL"] = postgres.new_database()
            keep(f"{name}.postgresql.json", json.dumps(fill(site)).encode())
            dump = subprocess.check_output([postgres_program("pg_dump"), "--no-owner", url])
        finally:
            postgres.remove()
        # Older builds of psql do not know the two lines that guard a dump.
        keep(f"{name}.postgresql", re.sub(rb"(?m)^\\(un)?restrict .*$", b"", dump))


if __name__ == "__main__":
    main(*sys.argv[1:])
