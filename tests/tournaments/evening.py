"""Tournaments for tests, made by the product's own actions on the reference deals."""

from games import ending
from games.live import play_moves
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from races import starting
from tests.races import racing
from tests.support.factories import win
from tournaments import entering, planning, rounds, snapshots
from tournaments.planning import Plan


def make_lobby(organiser, *entrants, name="Friday Cup", rounds=2, club=None, **options):
    plan = Plan(name, "classic", rounds, **options)
    tournament = planning.open_tournament(organiser, plan, club and club.pk)
    for player in entrants:
        entering.join(tournament, player)
    return tournament


def start_round(tournament):
    """With its countdown behind it."""
    racing.stock_deals()
    tournament.refresh_from_db()
    rounds.next_round(tournament, tournament.organiser)
    racing.wind_on(tournament.race, starting.COUNTDOWN.total_seconds())
    return tournament.race


def take_cards(game, moves_that_take):
    """Follow the winning line until this many moves have taken cards."""
    playthrough, moves = Playthrough(game.deal.layout), []
    line = iter(game.deal.line.split())
    while moves_that_take:
        before = playthrough.position.pyramid
        moves.append(next(line))
        playthrough.play(parse_move(moves[-1]))
        moves_that_take -= playthrough.position.pyramid != before
    return play_moves(game, moves, range(1, len(moves) + 1))


def play(race, outcomes):
    """An outcome is the time of a clear; or minus the number of takes before giving up; or 0."""
    for player, outcome in outcomes.items():
        game = racing.game_of(race, player)
        if outcome > 0:
            win(game, outcome)
        else:
            take_cards(game, -outcome)
            ending.resign(game.pk)


def play_round(tournament, outcomes):
    race = start_round(tournament)
    play(race, outcomes)
    tournament.refresh_from_db()
    return race


def make_finished(organiser, *played, **options):
    tournament = make_lobby(organiser, *played[0], rounds=len(played), **options)
    for outcomes in played:
        play_round(tournament, outcomes)
    return tournament


def standings(tournament):
    rows = snapshots.read(tournament.code).shared["standings"]
    return [(row["rank"], row["name"], row["points"]) for row in rows]
