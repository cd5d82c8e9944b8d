import pytest

from games.models import Game
from ghosts import board
from ghosts.models import Challenge
from ghosts.outcome import outcome_of
from players.models import Player
from tests.ghosts.haunting import attempt, give_up, play, practice
from tests.support.factories import make_account


def rows(challenge, viewer=None):
    return [
        (row.place.rank or None, row.place.player.name, *row.verdict.reasons)
        for row in board.ChallengeBoard(challenge, viewer).rows
    ]


@pytest.fixture
def enter(challenge):
    return lambda name: attempt(make_account(name), challenge)


def test_first_attempts_are_placed_as_in_a_race(challenge, enter):
    play(enter("Tied"), 60_000)
    play(enter("Wasteful"), 60_000, wasted_moves=1)
    play(enter("Quick"), 40_000)
    give_up(enter("Far"), after_moves=20)
    quitter = give_up(enter("Quitter")).player
    play(attempt(quitter, challenge), 20_000)
    enter("Playing")
    play(enter("Banned"), 30_000)
    Player.objects.filter(name="Banned").update(is_active=False)
    assert rows(challenge) == [
        (1, "Quick"),
        (2, "Ada"),
        (2, "Tied"),
        (4, "Wasteful"),
        (5, "Far"),
        (None, "Quitter"),
    ]


def test_unfair_attempts_are_marked_and_have_no_place(challenge, enter, ada):
    assert play(enter("Robot"), 1000).standing == "held"
    hinted = enter("Hinted")
    Game.objects.filter(pk=hinted.pk).update(assisted=True)
    assert play(hinted, 20_000).standing == "assisted"
    assert attempt(ada, challenge).standing == "practice"
    play(attempt(ada, challenge), 30_000)
    peeker = enter("Peeker")
    give_up(practice(peeker.player))
    assert give_up(peeker).standing == "practice"
    assert rows(challenge) == [
        (1, "Ada"),
        (None, "Robot", "held"),
        (None, "Hinted", "assisted"),
        (None, "Ada", "knew_deal"),
        (None, "Peeker", "knew_deal"),
    ]


def test_a_long_board_keeps_the_ghost_and_the_viewer(challenge, enter, monkeypatch, client_of):
    monkeypatch.setattr(board, "BOARD_SIZE", 1)
    games = [play(enter(f"P{seconds}"), seconds * 1000) for seconds in (20, 30, 70, 80)]
    viewer = games[-1].player
    assert rows(challenge, viewer) == [(1, "P20"), (3, "Ada"), (5, "P80")]
    assert "And 2 more." in client_of(viewer).get(challenge.get_absolute_url()).text


def test_the_player_is_told_why_an_attempt_has_no_place(enter, client_of):
    game = play(enter("Robot"), 1000)
    outcome = client_of(game.player).get(f"/ghost/attempt/{game.pk}/outcome/").text
    assert "faster than people usually play, so it is held" in outcome


@pytest.mark.parametrize(
    ("own", "ghost", "words"),
    [
        (
            (50_000, 40, 28),
            (62_390, 40, 28),
            "You beat the ghost! You finished 12.3 seconds ahead.",
        ),
        ((200_000, 40, 28), (60_000, 50, 28), "The ghost wins It finished 2:20 ahead."),
        ((60_001, 40, 28), (60_000, 40, 28), "The ghost wins It finished 1 ms ahead."),
        ((60_000, 39, 28), (60_000, 40, 28), "in the same time, with 1 move fewer."),
        ((90_000, 60, 28), (None, 30, 27), "You cleared 1 more card."),
        ((None, 32, 20), (None, 30, 20), "It cleared as many cards, in 2 moves fewer."),
        ((60_000, 40, 28), (60_000, 40, 28), "Nothing separates you from the ghost."),
    ],
)
def test_the_outcome_in_words(own, ghost, words):
    own, ghost = (
        Game(status="won" if t else "resigned", time_ms=t, move_count=m, taken=2**c - 1)
        for t, m, c in (own, ghost)
    )
    outcome = outcome_of(own, Challenge(game=ghost))
    assert f"{outcome.title} {outcome.margin}".endswith(words)


def test_times_that_would_read_alike_show_the_digits_that_decide(challenge, enter, client):
    play(enter("Ben"), 50_010)
    play(enter("Cy"), 50_020)
    page = client.get(challenge.get_absolute_url()).text
    assert page.index("0:50.01") < page.index("0:50.02") < page.index("1:00.00")
