from games.deals import dealing, par
from games.models import Deal, Game
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.solver.verdicts import Assessment, Solution, Status
from pyramid_engine.variants import CLASSIC
from testbed.waiting import wait_until
from tests.support.coaching import lost_seed
from tests.support.factories import make_deal, winnable

SEED, LINE = winnable()


def play_until_assessed(visitor, **choice):
    """The deal, the game's socket, and the line of facts that its page then fetches."""
    game_id = visitor.start_game(**choice)
    game = visitor.open_game(game_id)
    assessed = Deal.objects.filter(games=game_id).exclude(solver_status="")
    deal = wait_until(lambda: assessed.first(), "the deal to be assessed")
    return deal, game, visitor.http.get(f"{visitor.url}/games/{game_id}/facts/").text


def test_a_numbered_deal_gets_par_and_difficulty_while_it_is_played(visitor):
    deal, _, facts = play_until_assessed(visitor, seed=SEED)
    assert (deal.solver_status, deal.optimal, deal.fewest_moves) == ("winnable", True, len(LINE))
    assert Playthrough.replay(deal.layout, deal.line.split()).position.won
    assert f"Par {len(LINE)}" in facts
    assert f"· {deal.difficulty.capitalize()}" in facts
    assert not Game.objects.get().assisted


def test_so_does_a_deck_as_people_paste_it(visitor):
    names = Layout.from_seed(CLASSIC, SEED).names()
    text = "My deal\r\n" + ", ".join(names).replace("T", "10").replace("h", "♥\ufe0f")
    deal, _, facts = play_until_assessed(visitor, deck=text)
    assert deal.cards.split() == names
    assert f"Par {len(LINE)}" in facts


def test_a_lost_deal_is_not_announced(visitor):
    deal, game, facts = play_until_assessed(visitor, seed=lost_seed())
    game.play("d")
    assert (deal.solver_status, deal.line, deal.difficulty) == ("unwinnable", "", "")
    assert facts.split() == ["<p", 'data-part="facts">', "Deal", deal.seed, "</p>"]
    assert [heard["type"] for heard in game.heard] == ["state", "ack"]
    assert "unwinnable" not in str(game.heard)


def test_the_first_assessment_stands(db):
    stale = dealing.numbered_deal(CLASSIC, make_deal().seed)
    par.store(stale, Assessment(Solution(Status.UNKNOWN), 0, None))
    assert Deal.objects.get().line.split() == LINE
