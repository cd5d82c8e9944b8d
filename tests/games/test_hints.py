import asyncio
import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.utils import timezone

from dailies.attempts import start_daily
from games import hints, solver_pool
from games.live import play_moves
from games.models import Game
from practice.new_games import start_practice
from pyramid_engine.review.advice import Advice
from pyramid_engine.solver.pool import SolverFailedError
from pyramid_engine.solver.verdicts import Status
from pyramid_web import limits
from pyramid_web.refusals import RefusalError, TooManyError
from tests.support.coaching import lost_seed, throw_away
from tests.support.factories import make_daily, make_deal, make_guest, winnable


def ask(game):
    game.send(type="hint")
    return game.receive()


def follow_hints(game, most):
    """Play hinted moves until the deal is won or `most` were played, and give them."""
    played = []
    while len(played) < most:
        hint = ask(game)
        assert (hint["status"], hint["seq"]) == ("winnable", game.seq)
        played.append(hint["move"])
        if game.play(hint["move"])[0]["status"] == "won":
            break
    return played


def open_practice(visitor, deal):
    game_id = visitor.start_game(variant=deal.variant, seed=deal.seed)
    return game_id, visitor.open_game(game_id)


def answer_here(game):
    """A hint from this process, for the whole log."""
    return async_to_sync(hints.HintDesk(game.id, game.player_id).answer)([], 0)


@pytest.mark.parametrize("variant", ["classic", "single", "open"])
def test_hints_follow_the_deals_own_line_to_a_win(visitor, variant):
    deal = make_deal(variant)
    game_id, game = open_practice(visitor, deal)
    assert follow_hints(game, 300) == deal.line.split()
    assert game.until("result")["standing"] == "practice"
    assert Game.objects.get(pk=game_id).assisted


def test_off_the_line_hints_keep_to_one_new_line_across_sockets_and_processes(visitor):
    game_id, game = open_practice(visitor, make_deal("double"))
    game.play(*"d" * 20)
    played = follow_hints(game, 3)
    stored = Game.objects.get(pk=game_id)
    promised = stored.hinted_line.split()

    assert answer_here(stored)["move"] == promised[23]
    game.close()
    played += follow_hints(visitor.open_game(game_id), 300)
    assert ["d"] * 20 + played == promised
    assert Game.objects.get(pk=game_id).status == "won"


def test_a_lost_game_is_told_the_way_back(visitor):
    deal = make_deal()
    moves, fatal = throw_away(deal.layout)
    _, game = open_practice(visitor, deal)
    game.play("d", "d", "x", *moves, "u", moves[-1])

    hint = ask(game)
    assert hint == {
        "type": "hint",
        "seq": len(moves) + 5,
        "status": "unwinnable",
        "move": None,
        "standing": "practice",
        "undos": len(moves) - fatal,
        "never_winnable": False,
    }
    game.play(*"u" * hint["undos"])
    follow_hints(game, 300)
    assert game.until("result")["status"] == "won"


def test_a_deal_that_was_never_winnable_has_no_way_back(visitor):
    game = visitor.open_game(visitor.start_game(seed=lost_seed()))
    game.play("d")
    hint = ask(game)
    assert (hint["status"], hint["move"], hint["undos"]) == ("unwinnable", None, None)
    assert hint["never_winnable"]


def test_a_hint_answers_for_the_moves_sent_before_it_and_holds_up_none_after(visitor):
    _, game = open_practice(visitor, make_deal("double"))
    for _ in range(20):
        game.send_move("d")
    game.send(type="hint")
    game.send_move("d")
    assert game.until("hint")["seq"] == 20
    assert [heard["seq"] for heard in game.heard if heard["type"] == "ack"] == [*range(1, 22)]


def test_a_hint_takes_in_what_another_tab_has_played(visitor):
    deal = make_deal()
    line = deal.line.split()
    game_id, stale = open_practice(visitor, deal)
    visitor.open_game(game_id).play(*line[:4])
    hint = ask(stale)
    assert (hint["seq"], hint["move"]) == (4, line[4])


def test_questions_beyond_the_queue_get_busy(transactional_db):
    deal = make_deal()
    game = start_practice(make_guest(), deal)
    desk = hints.HintDesk(game.id, game.player_id)

    async def ask_all_at_once():
        questions = [desk.answer([], 0) for _ in range(hints.MAX_WAITING + 1)]
        return await asyncio.gather(*questions, return_exceptions=True)

    *answers, refusal = async_to_sync(ask_all_at_once)()
    assert {answer["move"] for answer in answers} == {deal.line.split()[0]}
    assert refusal.code == "busy"


def test_a_daily_is_assisted_before_its_hint_arrives_and_so_is_a_retry(visitor):
    daily = make_daily()
    for standing in ("ranked", "retry"):
        game_id = visitor.start_game("daily")
        game = visitor.open_game(game_id)
        assert game.state["standing"] == standing
        assert ask(game)["standing"] == "assisted"
        assert Game.objects.get(pk=game_id).standing == "assisted"
        assert game.win(daily.deal.line.split())["standing"] == "assisted"
        assert ask(game)["code"] == "not_allowed"


def test_a_past_daily_stays_practice(transactional_db):
    daily = make_daily(day=timezone.now().date() - timedelta(days=3))
    assert answer_here(start_daily(make_guest(), daily))["standing"] == "practice"


@pytest.mark.parametrize(
    "change",
    [
        {"mode": "race"},
        {"mode": "ghost"},
        {"status": "resigned"},
        {"deadline": timezone.now() - timedelta(seconds=1)},
    ],
    ids=["race", "ghost", "resigned", "overdue"],
)
def test_where_hints_are_not_allowed(transactional_db, change):
    game = start_daily(make_guest(), make_daily())
    Game.objects.filter(pk=game.pk).update(**change)
    assert_refused_at_no_cost(game, "not_allowed")


@pytest.mark.parametrize("trouble", [TooManyError("busy", "Full."), SolverFailedError()])
def test_a_solver_that_cannot_answer_costs_nothing(transactional_db, monkeypatch, trouble):
    def refuse(*_, **__):
        raise trouble

    monkeypatch.setattr(solver_pool, "submit", refuse)
    game = start_daily(make_guest(), make_daily("double"))
    assert_refused_at_no_cost(play_moves(game, ["d"] * 20, [0] * 20), "busy")


def test_hints_are_rate_limited(transactional_db, monkeypatch):
    monkeypatch.setattr(limits, "HINTS", replace(limits.HINTS, rate="1 per hour"))
    player = make_guest()
    assert answer_here(start_practice(player, make_deal(index=1)))["move"]
    assert_refused_at_no_cost(start_daily(player, make_daily()), "rate_limited")


def assert_refused_at_no_cost(game, code):
    with pytest.raises(RefusalError) as caught:
        answer_here(game)
    game.refresh_from_db()
    assert (caught.value.code, game.assisted, game.standing) == (code, False, "ranked")


def test_a_hint_and_a_win_at_the_same_instant_never_make_a_ranked_assisted_clear(transactional_db):
    daily, (_, line) = make_daily(), winnable()
    for _ in range(8):
        game = start_daily(make_guest(), daily)
        play_moves(game, line[:-1], [60_000] * (len(line) - 1))
        was_hinted = hint_against_win(game, line[-1])
        game.refresh_from_db()
        assert (game.status, game.assisted) == ("won", was_hinted)
        assert game.standing == ("assisted" if was_hinted else "ranked")


def hint_against_win(game, winning_move):
    start = threading.Barrier(2)

    def win():
        start.wait()
        play_moves(game, [winning_move], [60_000])
        connection.close()

    winner = threading.Thread(target=win)
    winner.start()
    start.wait()
    try:
        return bool(hints.store_assistance(game.id, Advice(Status.UNKNOWN)))
    except RefusalError:
        return False
    finally:
        winner.join()
