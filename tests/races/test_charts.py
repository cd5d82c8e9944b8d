from games.live import play_moves
from games.progress_chart import Runner, progress_chart
from tests.races.racing import game_of, make_running
from tests.support.factories import win


def test_the_chart_follows_each_game_through_its_undos(ada, ben):
    race = make_running(ada.player, ben.player)
    line = race.deal.line.split()
    first_take = next(at for at, move in enumerate(line) if move[0].isdigit())
    moves = [*line[: first_take + 1], "u"]
    winner = win(game_of(race, ada.player), 80_000)
    loser = play_moves(game_of(race, ben.player), moves, [20_000] * (len(moves) - 1) + [40_000])

    chart = progress_chart([Runner("<Ada>", winner, own=True), Runner("Ben", loser)])

    assert "&lt;Ada&gt;: 28 cleared at 1:20.0" in chart
    assert "Ben: 0 cleared at 0:40.0" in chart
    cards = sum(place.isdigit() for place in line[first_take].split("+"))
    assert f"M0.00 100.00H25.00V{100 - 100 * cards / 28:.2f}H50.00V100.00" in chart


def test_there_is_no_chart_if_nobody_moved(ada, ben):
    race = make_running(ada.player, ben.player)
    assert progress_chart([Runner("Ada", game_of(race, ada.player))]) == ""
