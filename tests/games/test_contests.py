"""A kind of contest is one registration, and nothing outside its folder asks about it."""

import html
import json
import re

import pytest
from django.db.models import Q

from games import contests, ending, hints, rulings, visibility
from games.attempts import start_attempt
from games.verdicts import Ruling
from players import personal_data
from players.merging import merge_guest
from pyramid_engine.review.advice import Advice
from pyramid_web.refusals import ForbiddenError
from testbed.server import ROOT
from tests.support.factories import make_account, make_deal, make_guest, win

FOLDERS = {"daily": "dailies", "ghost": "ghosts", "practice": "practice", "race": "races"}
MODE_TEST = re.compile(
    r"\bmode\b(__in)?\s*(===?|!==?|=(?!\"after)(?=[\"'A-Z])|\b(not )?in\b)"
    r"|isinstance\([\w.]*contest"
)


@pytest.fixture
def heard(db, monkeypatch):
    """Registers a quiz among those whose names begin with A, and gives what it has been told."""
    monkeypatch.setattr(contests, "_kinds", dict(contests._kinds))
    news = []

    @contests.register
    class Quiz(contests.Contest):
        mode = "quiz"
        label = "Pub quiz"

        @classmethod
        def open_to(cls, viewer):
            return Q() if viewer and viewer.name.startswith("A") else Q(pk=None)

        def on_finished(self):
            news.append(self.game.verdict.code)

        on_ruled = on_finished

    return news


def enter(player):
    return start_attempt(player, "quiz", 1, make_deal())


def test_a_new_contest_gets_attempts_rulings_merging_and_a_download(heard):
    ada, guest = make_account("Ada"), make_guest()
    early = win(enter(guest))
    first = enter(ada)
    assert enter(ada) == first
    win(first, time_ms=100)
    rulings.rule(first.pk, Ruling.APPROVED)
    ending.resign(enter(ada).pk)
    assert heard == ["ranked", "held", "ranked", "retry"]

    merge_guest(guest, ada)
    verdicts = {game["id"]: game["verdict"] for game in personal_data.export(ada)["games"]}
    assert (verdicts[early.pk], verdicts[first.pk]) == ("ranked", "retry")


def test_a_new_contest_gives_nothing_away_by_default(heard, client):
    game = enter(make_account("Ada"))
    client.force_login(game.player)
    page = client.get(game.get_absolute_url()).text
    offers = json.loads(html.unescape(re.search(r'data-offers="([^"]*)"', page)[1]))
    assert not any(offers.values())
    assert ('data-action="hint"' in page, "Pub quiz" in page) == (False, True)
    assert client.get(f"/api/v1/games/{game.pk}/record").status_code == 403
    with pytest.raises(ForbiddenError):
        hints.store_assistance(game.pk, Advice("unknown"))


@pytest.mark.parametrize(("name", "may_see"), [("Amy", True), ("Ben", False)])
def test_a_list_and_a_page_agree_on_who_may_see_a_game(heard, client, name, may_see):
    game, viewer = win(enter(make_account("Ada"))), make_account(name)
    client.force_login(viewer)
    profile = client.get(game.player.get_absolute_url())
    assert {
        game in visibility.games_seen_by(viewer),
        "Pub quiz" in profile.text,
        profile.context["finished"] == 1,
        *(
            client.get(url, follow=True).status_code == 200
            for url in (
                f"/games/{game.pk}/",
                f"/games/{game.pk}/replay/",
                f"/games/{game.pk}/review/",
                f"/api/v1/games/{game.pk}/record",
            )
        ),
    } == {may_see}


def sources(*folders):
    for folder in folders:
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in (".py", ".js", ".html") and "migrations" not in path.parts:
                yield path.relative_to(ROOT), path.read_text()


def test_no_code_outside_a_contests_folder_tests_a_mode():
    assert {kind.mode: kind.__module__.partition(".")[0] for kind in contests.kinds()} == FOLDERS
    assert any(MODE_TEST.search(text) for _, text in sources("races"))
    shared = "games leaderboards players profiles pyramid_site pyramid_web templates".split()
    found = [
        (str(path), line.strip())
        for path, text in sources(*shared)
        for line in text.splitlines()
        if MODE_TEST.search(line) and "kind.mode" not in line
    ]
    assert found == []


def test_games_knows_no_contest_by_name_or_address():
    named = re.compile(r"\b(dail(y|ies)|races?|ghosts?|leaderboards?)\b", re.IGNORECASE)
    found = [
        (str(path), line.strip())
        for path, text in sources("games", "templates/games")
        for line in text.splitlines()
        if named.search(line)
    ]
    assert found == []
