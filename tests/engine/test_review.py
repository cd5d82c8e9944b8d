import json
import random
from functools import cache

import pytest

from games.reviews.words import report_in_words
from games.reviews.words.cards import card_and_place
from games.reviews.words.moments import reason_in_words
from pyramid_engine.blind.autoplay import autoplay
from pyramid_engine.blind.levels import Level
from pyramid_engine.cards import PACK, parse_card
from pyramid_engine.counting import find_shortage
from pyramid_engine.layout import Layout
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.review import analysis, reasons
from pyramid_engine.review.analysis import Instalment, Subject
from pyramid_engine.review.choices import Choice
from pyramid_engine.review.course import Play
from pyramid_engine.review.whereabouts import locate_card
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Solution, Status
from pyramid_engine.variants import CLASSIC, DOUBLE, VARIANTS
from tests.support.coaching import lost_seed, play_carelessly, throw_away
from tests.support.factories import winnable

UNSOLVED = Solution(Status.UNKNOWN)
real_solve = tasks.solve


@cache
def exactly(position, goal=Goal.SHORTEST):
    return real_solve(position, goal, 600)


@cache
def expert_game(layout):
    return autoplay(layout, Level.EXPERT)


@pytest.fixture(autouse=True)
def _solver_without_a_clock(monkeypatch):
    """The answers must not hang on how busy the machine is."""
    monkeypatch.setattr(tasks, "solve", lambda position, goal, _: exactly(position, goal))
    monkeypatch.setattr(analysis, "play_further", lambda layout, *_: expert_game(layout))


def deal(variant="classic", index=0):
    seed, line = winnable(variant, index)
    return Layout.from_seed(VARIANTS[variant], seed), line


def progress_of(layout, log, known=UNSOLVED):
    subject, steps = Subject(layout, tuple(log), known), [Instalment({}, 0)]
    while not steps[-1].report:
        steps.append(analysis.advance(subject, json.loads(json.dumps(steps[-1].notes))))
    return steps


def facts(layout, log, known=UNSOLVED):
    return json.loads(json.dumps(progress_of(layout, log, known)[-1].report))


def review(layout, log, known=UNSOLVED):
    return report_in_words(facts(layout, log, known))


def position_after(layout, log):
    return Playthrough.replay(layout, log).position


def wander(layout, seed):
    """Careless play, with some of it taken back."""
    rng, playthrough = random.Random(seed), Playthrough(layout)
    playthrough.play(parse_move("d"))
    playthrough.play(parse_move("x"))
    while legal := playthrough.position.legal_moves():
        undo = len(playthrough.history) > 1 and rng.random() < 0.1
        playthrough.play(parse_move("u") if undo else rng.choice(legal[:1] * 9 + legal))
    return [str(move) for move in playthrough.log]


@pytest.mark.parametrize(
    ("variant", "index"), [("classic", 1), ("classic", 2), ("single", 1), ("open", 0), ("open", 1)]
)
def test_every_figure_agrees_with_a_search_of_that_position_alone(variant, index):
    layout, _ = deal(variant, index)
    log = wander(layout, index)
    report = facts(layout, log)

    assert len(report["steps"]) == len(log) + 1
    for at, step in enumerate(report["steps"]):
        truth = exactly(position_after(layout, log[:at]))
        assert (step["status"], step["needed"] or 0) == (truth.status, len(truth.moves))
    assert report["moments"]
    for moment in report["moments"]:
        opening = log[: moment["step"]]
        played = exactly(position_after(layout, [*opening, moment["played"]["move"]]))
        better = exactly(position_after(layout, [*opening, moment["better"][0]["move"]]))
        assert moment["played"]["move"] == log[moment["step"]]
        assert moment["number"] == Playthrough.replay(layout, opening).move_count + 1
        best = exactly(position_after(layout, opening))
        assert moment["was_lost_already"] == (best.status is Status.UNWINNABLE)
        if moment["cost"] is None:
            assert (best.status, played.status) == (Status.WINNABLE, Status.UNWINNABLE)
        elif not moment["was_lost_already"]:
            assert moment["cost"] == 1 + len(played.moves) - len(best.moves)
        if moment["grade"] == "unlucky" or moment["grounds"]["code"] == "stock_known":
            assert len(better.moves) == len(best.moves) - 1


def test_a_report_holds_codes_and_values_and_no_sentence():
    layout, _ = deal(index=4)
    report = facts(layout, play_carelessly(layout))
    assert (report["winnable_until"], report["lost_by"]) == (11, 12)
    assert report["moments"][0]["reason"] == {
        "code": "too_few_partners",
        "cards": [{"card": "As", "where": 7}],
        "partners": 0,
        "has_useless_partners": True,
    }
    assert " " not in json.dumps(report, separators=",:")


def test_the_losing_move_comes_with_its_reason_and_the_better_move():
    layout, _ = deal(index=4)
    report = review(layout, play_carelessly(layout))
    fatal = report["moments"][0]
    assert (report["outcome"], report["headline"]) == ("thrown_away", "Move 12 lost the deal")
    assert fatal["reason"] == (
        "That was the last Queen that could take the Ace of spades in row seven. "
        "Any other Queen covers it or lies under it."
    )
    assert fatal["better_words"] == (
        "Take the Ace of spades in row seven with the Queen of spades on the waste."
    )
    assert fatal["grade"] == "mistake"


def test_a_double_pyramid_gets_its_losing_move_and_claims_no_par(monkeypatch):
    monkeypatch.setattr(tasks, "solve", lambda position, *_: exactly(position, Goal.ANY))
    monkeypatch.setattr(analysis, "MOST_SUSPECTS", 0)
    layout, line = deal("double")
    log = play_carelessly(layout)
    report = review(layout, log, Solution(Status.WINNABLE, tuple(line)))
    fatal = report["moments"][0]
    number = fatal["step"] + 1
    statuses = [step["status"] for step in report["steps"]]
    assert statuses == ["winnable"] * number + ["unwinnable"] * (len(log) - fatal["step"])
    assert "the last 5 that could take the 8 of diamonds at the apex." in fatal["reason"]
    assert not any(step["optimal"] for step in report["steps"])


def test_a_draw_that_loses_names_the_card_that_it_covered():
    layout, _ = deal("single")
    moves, at = throw_away(layout)
    fatal = review(layout, moves)["moments"][0]
    assert fatal["step"] == at
    assert fatal["reason"].endswith(
        "on the waste had to be played first. No redeal was left to bring it back."
    )
    assert fatal["better_words"].endswith("on the waste.")


def test_a_win_accounts_for_each_move_over_par():
    layout, line = deal()
    perfect = review(layout, line)
    assert (perfect["headline"], perfect["moments"]) == ("Cleared in par", [])

    report = review(layout, ["d", "d", "x", "d", "u", *play_carelessly(layout)])
    assert report["headline"] == "Cleared, 12 moves over par"
    assert (
        report["summary"] == "76 moves against 64, with 3 taken back and 9 spent on a longer way."
    )
    costly = [moment["title"] for moment in report["moments"] if moment["cost"]]
    assert costly == ["Move 30 wasted 9 moves"]


def test_a_loss_that_was_taken_back_is_shown_once_and_did_not_lose_the_game():
    layout, line = deal(index=4)
    losing = play_carelessly(layout)[:12]
    report = review(layout, [*losing, "u", losing[-1], "x", *line])
    assert report["outcome"] == "won"
    losses = [moment["title"] for moment in report["moments"] if moment["cost"] is None]
    assert losses == ["Move 12 lost the deal, but was taken back"]


def test_games_that_no_move_lost():
    layout, line = deal()
    assert review(layout, line[:-3])["summary"].endswith("could be cleared in 3 moves.")
    assert review(layout, [])["outcome"] == "still_winnable"
    hopeless = review(Layout.from_seed(CLASSIC, lost_seed()), ["d", "d"])
    assert (hopeless["outcome"], hopeless["moments"]) == ("never_winnable", [])


@pytest.mark.parametrize(
    ("undecided", "outcome", "headline"),
    [
        (range(10, 15), "lost", "The game was lost by move 15"),
        (range(10, 99), "undecided", "The end is undecided"),
        (range(99), "undecided", "The end is undecided"),
    ],
)
def test_an_undecided_position_is_never_called_lost(monkeypatch, undecided, outcome, headline):
    layout, _ = deal(index=4)
    log = play_carelessly(layout)[:20]
    history = Playthrough.replay(layout, log).history
    too_hard = {position for at, position in enumerate(history) if at in undecided}
    monkeypatch.setattr(
        tasks, "solve", lambda at, goal, _: UNSOLVED if at in too_hard else exactly(at, goal)
    )
    report = review(layout, log)
    assert (report["outcome"], report["headline"]) == (outcome, headline)
    assert all(moment["cost"] is not None for moment in report["moments"])
    for position, step in zip(history, report["steps"], strict=True):
        assert position not in too_hard or step["status"] != "unwinnable"


def test_it_resumes_from_its_notes_after_every_search(monkeypatch):
    layout, _ = deal(index=1)
    log = play_carelessly(layout)
    whole = facts(layout, log)
    monkeypatch.setattr(analysis, "SLICE_S", 0)
    steps = progress_of(layout, log)
    assert steps[-1].report == whole
    assert len(steps) > 10
    assert 0 < steps[1].share_done < steps[-2].share_done < steps[-1].share_done == 1


def test_a_very_long_log_gets_only_so_many_searches(monkeypatch):
    layout, _ = deal()
    searched = []
    monkeypatch.setattr(tasks, "solve", lambda position, *_: searched.append(position) or UNSOLVED)
    monkeypatch.setattr(analysis, "MOST_FIRST_LOOKS", 10)
    review(layout, [*play_carelessly(layout)[:40], "x", *"d" * 8])
    assert searched[:9] == Playthrough.replay(layout, "d" * 8).history
    assert len(searched) == 10 + analysis.MOST_SECOND_LOOKS


def test_a_shortage_is_always_a_real_loss():
    found = 0
    for seed in range(60):
        layout = Layout.from_seed(CLASSIC, str(seed))
        for position in Playthrough.replay(layout, play_carelessly(layout)).history[::4]:
            if find_shortage(position):
                found += 1
                assert exactly(position, Goal.ANY).status is Status.UNWINNABLE
                break
    assert found > 10


def test_two_cards_that_share_one_partner():
    """Both 5s cover both 8s of row two, so they need the other two 8s."""
    placed = {1: "8c", 2: "8d", 4: "5c", 7: "5d", 27: "8h", 28: "5h"}
    rest = iter(card for card in PACK if str(card) not in placed.values())
    deck = tuple(parse_card(placed[at]) if at in placed else next(rest) for at in range(52))
    position = Position.dealt(Layout(CLASSIC, deck)).play(parse_move("d"))
    choice = Choice(Play(1, 2, "27+w", 1, 2, 29), position)
    assert reason_in_words(reasons.why_lost(choice, lost_the_deal=True)) == (
        "That left only one 8 that could take the two 5s in rows three and four. "
        "Any other 8 covers them or lies under them."
    )


def numbered(seed):
    return Layout.from_seed(CLASSIC, str(seed))


def coached(seed, level):
    return review(numbered(seed), autoplay(numbered(seed), level).moves)


def test_a_sound_move_that_loses_is_unlucky_and_teaches_nothing():
    report = coached(19, Level.NOVICE)
    [fatal] = report["moments"]
    assert (report["outcome"], report["headline"]) == ("thrown_away", "Bad luck at move 17")
    assert (fatal["grade"], fatal["cost"], fatal["reason"]) == ("unlucky", None, "")
    coaching = report["coaching"]
    assert coaching["accuracy"] > 85
    assert coaching["luck"] < 30
    assert coaching["lessons"] == []
    assert coaching["expert"].endswith("did not clear this deal.")


def test_a_poor_move_that_works_is_lucky_and_is_still_a_lesson():
    report = coached(4, Level.CAREFUL)
    lucky = next(moment for moment in report["moments"] if moment["grade"] == "lucky")
    assert (lucky["title"], lucky["better"]) == ("Move 8 risked the deal", "d")
    assert "lost the deal 22 times in 100, against 0" in lucky["foresight_words"]
    [lesson] = report["coaching"]["lessons"]
    assert lesson["tip"].startswith("Not every pair should go at once.")
    assert lesson["where"] == "See moves 8, 12."


def test_a_grade_does_not_hang_on_cards_that_were_never_turned_up():
    layout = numbered(4)
    log = autoplay(layout, Level.CAREFUL).moves[:12]
    seen = Playthrough.replay(layout, log).seen
    other = Layout(CLASSIC, layout.deck[:seen] + layout.deck[seen:][::-1])
    first, second = (facts(each, log) for each in (layout, other))
    assert first["steps"] != second["steps"]
    assert first["coaching"]["accuracy"] == second["coaching"]["accuracy"] < 85


def test_the_experts_game_is_in_the_report_and_is_judged_accurate():
    layout = numbered(13)
    moves = list(expert_game(layout).moves)
    coaching = facts(layout, moves)["coaching"]
    assert coaching["expert"] == {"won": True, "moves": moves}
    assert coaching["accuracy"] > 85


def test_cards_seen_before_a_rewind_count_as_seen_and_the_look_is_not_judged():
    layout, log = numbered(19), autoplay(numbered(19), Level.NOVICE).moves
    [fatal, *others] = review(layout, [*"d" * 24, "x", *log])["moments"]
    assert (fatal["title"], fatal["grade"]) == ("Move 41 lost the deal", "mistake")
    assert all(moment["step"] > 24 for moment in others)


def test_advice_to_draw_says_what_it_keeps_and_a_slip_is_not_blamed_for_its_bad_luck():
    slip, *_ = (each for each in coached(115, Level.NOVICE)["moments"] if each["grade"] == "slip")
    assert slip["title"] == "Move 15 turned out to cost 11 moves"
    assert slip["better_words"] == (
        "Draw a card. That keeps the 6 of clubs, which is often needed for the 7 of spades in row "
        "two."
    )
    assert slip["foresight_words"].endswith("it cost 1.8 moves on average.")
    assert "The pair can wait" in coached(122, Level.CAREFUL)["moments"][0]["better_words"]


def test_twins_in_one_row_are_told_apart():
    position = Position.dealt(Layout(DOUBLE, (PACK[1], PACK[0], PACK[0], *PACK[2:], *PACK[1:])))
    assert [card_and_place(locate_card(position, place)) for place in (1, 2, 3)] == [
        "the Ace of clubs on the left in row two",
        "the Ace of clubs on the right in row two",
        "the 3 of clubs in row three",
    ]
