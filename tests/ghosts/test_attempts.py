import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction

from games.live import LiveGame, play_moves
from games.models import Deal, Game
from ghosts import trail
from ghosts.challenges import challenge_from
from ghosts.models import Challenge
from tests.ghosts.haunting import attempt, give_up, make_challenge, play, practice, wind_on
from tests.support.factories import make_account


def dealt(game, ms_ago=0):
    return wind_on(LiveGame.load(game.pk).game, ms_ago)


def test_start_makes_a_guest_and_then_resumes(challenge, client):
    first, again = (client.post(f"/ghost/{challenge.code}/start/") for _ in range(2))
    game = Game.objects.get(mode="ghost")
    assert first.url == again.url == client.get(f"/games/{game.pk}/").url
    assert (game.player.is_guest, game.standing, game.deal) == (True, "ranked", challenge.game.deal)
    assert "Resume" in client.get(challenge.get_absolute_url()).text

    give_up(game)
    assert client.get(first.url).url == challenge.get_absolute_url()
    assert attempt(game.player, challenge).standing == "retry"


def test_the_database_holds_one_first_attempt_a_player(challenge, ben):
    give_up(attempt(ben, challenge))
    retry = attempt(ben, challenge)
    with pytest.raises(IntegrityError), transaction.atomic():
        Game.objects.filter(pk=retry.pk).update(first_attempt=True)


@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_instant_make_one_challenge_and_one_attempt():
    ada, ben = make_account("Ada"), make_account("Ben")
    ghost = play(practice(ada))
    together = threading.Barrier(4)

    def tap(_):
        try:
            together.wait(60)
            challenge = challenge_from(ada, ghost)
            together.wait(60)
            return attempt(ben, challenge).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(together.parties) as threads:
        games = set(threads.map(tap, range(together.parties)))
    assert (Challenge.objects.count(), len(games)) == (1, 1)


def test_the_ghost_is_secret_until_the_attempt_is_over(challenge, ben, client_of):
    client, ghost = client_of(ben), challenge.game
    rival = play(attempt(make_account("Cleo"), challenge))
    Deal.objects.update(seed="easy-to-spot")
    secrets = [ghost.pk, rival.pk, "easy-to-spot", ghost.deal.cards[-14:]]

    def leaks(*paths):
        sent = "".join(client.get(path, follow=True).text for path in paths)
        return [secret for secret in secrets if secret in sent]

    assert leaks(challenge.get_absolute_url()) == []
    for _ in ("first", "retry"):
        game = dealt(attempt(ben, challenge))
        own = [f"/ghost/attempt/{game.pk}/{part}" for part in ("", "trail/", "outcome/")]
        own += [f"/games/{game.pk}/{part}" for part in ("", "facts/", "replay/", "review/")]
        assert leaks(challenge.get_absolute_url(), f"/api/v1/games/{game.pk}/record", *own) == []
        give_up(game)
        assert leaks(challenge.get_absolute_url()) == [ghost.pk, rival.pk]


def test_an_attempt_is_its_players_alone(challenge, ada, ben, client, client_of):
    game = attempt(ben, challenge)
    for part in ("", "trail/", "outcome/"):
        for stranger in (client, client_of(ada)):
            response = stranger.get(f"/ghost/attempt/{game.pk}/{part}")
            assert (response.status_code, challenge.code in response.text) == (403, False)


def test_the_trail_follows_undo_rewind_and_redeal(ada):
    game = practice(ada)
    line = game.deal.line.split()
    draws = next(index for index, move in enumerate(line) if move != "d")
    take = line[draws]
    mask = sum(1 << int(place) for place in take.split("+") if place.isdigit())
    moves = [*line[:draws], take, "u", take, "x", *["d"] * 24, "r"]
    play_moves(game, moves, [1000 * (n - draws + 1) * (n >= draws) for n in range(len(moves))])
    assert trail.footprints_of(game) == [
        (0, 0, 1),
        (1000, mask, 1),
        (2000, 0, 1),
        (3000, mask, 1),
        (4000, 0, 1),
        (29_000, 0, 2),
    ]


def test_the_trail_is_sent_only_a_few_seconds_ahead(challenge, ben, client_of):
    client, game = client_of(ben), attempt(ben, challenge)

    def window():
        return client.get(f"/ghost/attempt/{game.pk}/trail/").json()

    assert (window()["elapsed_ms"], window()["until_ms"]) == (0, 5000)
    dealt(game, ms_ago=20_000)
    midway = window()
    now, times = midway["elapsed_ms"], [step[0] for step in challenge.steps]
    assert now >= 20_000
    assert [step["at_ms"] for step in midway["steps"]] == [
        max(at_ms for at_ms in times if at_ms <= now),
        *(at_ms for at_ms in times if now < at_ms <= now + 5000),
    ]
    assert midway["end"] is None

    wind_on(game, 40_000)
    assert window()["end"] == {"at_ms": 60_000, "status": "won", "is_timed": True}
    assert window()["steps"][0]["taken"] == 2**28 - 1


def test_a_double_pyramid_keeps_all_its_places(ada):
    challenge = make_challenge(ada, variant="double")
    challenge.refresh_from_db()
    assert challenge.steps[-1][:2] == [60_000, 2**45 - 1]
