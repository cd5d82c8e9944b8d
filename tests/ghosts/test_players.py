"""Challenges and attempts as their players sign in, leave, or take their data."""

import json

from django.core.serializers.json import DjangoJSONEncoder

from games.models import Game
from ghosts.board import ChallengeBoard
from ghosts.models import Challenge
from players import personal_data
from players.merging import merge_guest
from tests.ghosts.haunting import attempt, give_up, make_challenge, play, practice, wind_on
from tests.support.factories import make_guest


def standings(*games):
    return [Game.objects.get(pk=game.pk).standing for game in games]


def test_the_attempt_dealt_first_stays_first_after_a_merge(challenge, ben):
    guest = make_guest()
    unopened = attempt(ben, challenge)
    failed = wind_on(give_up(attempt(guest, challenge), after_moves=5), 600_000)
    cleared = play(unopened, 30_000)
    merge_guest(guest, ben)
    assert standings(failed, cleared) == ["ranked", "retry"]
    assert ChallengeBoard(challenge, ben).own.entry == failed


def test_a_merge_shows_who_knew_the_deal(ada, ben, challenge):
    scout = make_guest()
    wind_on(give_up(practice(scout)), 600_000)
    game = play(attempt(ben, challenge), 30_000)
    merge_guest(scout, ben)
    assert standings(game) == ["practice"]
    assert ChallengeBoard(challenge, ben).own.entry.verdict.reasons == ("knew_deal",)

    maker = make_guest()
    theirs = make_challenge(maker, time_ms=20_000)
    assert not theirs.knew_deal
    merge_guest(maker, ben)
    theirs = Challenge.objects.get(pk=theirs.pk)
    assert (theirs.game.player, theirs.knew_deal) == (ben, True)


def test_erasing_removes_what_nobody_else_needs(ada, ben, challenge):
    play(attempt(ben, challenge))
    play(attempt(ben, make_challenge(ben, variant="open")))
    personal_data.erase(ben)
    assert (Challenge.objects.get(), challenge.attempts.count(), ben.games.count()) == (
        challenge,
        0,
        0,
    )


def test_a_raced_ghost_outlives_its_maker_for_those_who_raced_it(
    ada, ben, challenge, client, client_of
):
    play(attempt(ben, challenge), 30_000)
    personal_data.erase(ada)
    page = client_of(ben).get(challenge.get_absolute_url()).text
    assert "You beat the ghost" in page
    assert ("Deleted player" in page, "Ada’s" in page) == (True, False)
    assert client.get(challenge.get_absolute_url()).status_code == 404
    assert client.post(f"/ghost/{challenge.code}/start/").status_code == 404


def test_the_export_lists_both_sides_and_keeps_the_ghost_secret(ada, ben, challenge):
    game = attempt(ben, challenge)
    [made] = personal_data.export(ada)["ghost_challenges"]
    assert (made["code"], made["game"]) == (challenge.code, challenge.game_id)
    data = personal_data.export(ben)
    assert data["ghost_attempts"] == [
        {"challenge": challenge.code, "game": game.pk, "first_attempt": True}
    ]
    assert challenge.game_id not in json.dumps(data, cls=DjangoJSONEncoder)
    assert not {"deck", "seed"} & data["games"][0].keys()
