"""What surrounds the cards: practice's choices, the daily's warnings and the first-time pointer."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.live import play_moves
from games.models import Deal, Game
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC
from testbed.waiting import wait_until
from tests.browser.preferences import choose
from tests.browser.table_driver import TableDriver
from tests.support.coaching import play_carelessly
from tests.support.factories import make_daily, make_deal, win


def from_menu(page, name):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog", name="Menu").get_by_role("button", name=name).click()


def go_on_to_next_game(table, act):
    with table.page.expect_navigation():
        act()
    table.wait_until_dealt()
    return Game.objects.latest("created_at")


def test_a_linked_deal_resumes_restarts_and_is_shared(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    table = TableDriver(page).open_deal("classic", "1")
    choose(page, warnings="off")  # Counting proves this deal lost.
    expect(table.part("banner")).to_contain_text("make 13")
    table.play("23+27")
    expect(table.part("banner")).to_be_hidden()
    table.wait_until_saved()
    page.reload()
    expect(table.counter).to_have_text("1")
    first = Game.objects.get()
    question = page.get_by_role("alertdialog")
    page.keyboard.press("r")
    question.get_by_role("button", name="Play on").click()

    from_menu(page, "Share this deal")
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{server.url}/deal/classic/1/"

    from_menu(page, "Restart")
    again = go_on_to_next_game(table, question.get_by_role("button", name="Restart").click)
    assert (again.deal, again.log_length) == (first.deal, 0)
    expect(table.counter).to_have_text("0")
    expect(table.part("banner")).to_be_hidden()
    wait_until(lambda: Game.objects.get(pk=first.pk).status == "resigned")


def test_the_next_deal_is_winnable_unless_random_is_chosen(page):
    spares = [make_deal(index=index, spare=True) for index in (1, 2)]
    deck = " ".join(Layout.from_seed(CLASSIC, "pasted").names())
    table = TableDriver(page).open_new_game(mode="practice", variant="classic", deck=deck)
    assert go_on_to_next_game(table, lambda: page.keyboard.press("r")).deal.cards == deck

    expect(page.get_by_label("Winnable")).to_be_checked()
    assert go_on_to_next_game(table, table.control("New deal").click).deal == spares[0]
    page.get_by_label("Random").check()
    assert go_on_to_next_game(table, table.control("New deal").click).deal not in spares
    expect(page.get_by_label("Random")).to_be_checked()


def test_a_difficulty_is_offered_for_winnable_deals_and_kept_for_the_next(page):
    _, *hard = (make_deal(index=index, spare=True) for index in range(3))
    Deal.objects.filter(pk__in=[deal.pk for deal in hard]).update(difficulty="hard")
    page.goto("/practice/")
    table, difficulty = TableDriver(page), page.get_by_label("Difficulty")
    deal = page.get_by_role("button", name="Deal", exact=True)
    difficulty.select_option(label="Hard")
    assert go_on_to_next_game(table, deal.click).deal == hard[0]
    assert go_on_to_next_game(table, table.control("New deal").click).deal == hard[1]

    page.goto("/practice/")
    expect(difficulty).to_have_value('"hard"')
    page.get_by_label("Random").check()
    expect(difficulty).to_be_hidden()
    assert go_on_to_next_game(table, deal.click).deal not in hard


def test_the_practice_page_and_the_table_share_one_choice_of_deal(page):
    page.goto("/practice/")
    page.evaluate("localStorage['pyramid.practice.winnable:json'] = 'false'")  # As 0.1.0 kept it.
    table = TableDriver(page).open_deal("open", "1")
    choose(page, warnings="off")  # Counting proves this deal lost.
    expect(table.part("banner")).to_contain_text("Tap Draw")
    expect(page.get_by_label("Random")).to_be_checked()

    practice = page.context.new_page()
    practice.goto("/practice/")
    expect(practice.get_by_label("Random")).to_be_checked()
    page.get_by_label("Winnable").check()
    expect(practice.get_by_label("Winnable")).to_be_checked()
    practice.get_by_label("Random").check()
    expect(page.get_by_label("Random")).to_be_checked()


def test_a_linked_deal_that_is_stuck_leads_to_its_review_and_back_to_its_result(page):
    deal = make_deal("single")
    moves = play_carelessly(deal.layout)
    table = TableDriver(page).open_deal("single", deal.seed)
    game = play_moves(Game.objects.get(), moves, [0] * len(moves))
    table.regain_focus()
    expect(table.part("banner")).to_contain_text("No moves left")
    page.get_by_role("button", name="See where it went wrong").click()
    page.wait_for_url(f"/games/{game.id}/review/")

    for come_back in page.go_back, page.reload:
        come_back()
        expect(table.part("result-title")).to_have_text("You gave up")
    assert Game.objects.count() == 1
    table.open_deal("single", deal.seed)
    expect(table.counter).to_have_text("0")


def test_the_tracker_lists_the_cards_seen_and_only_in_practice(page):
    make_daily()
    table = TableDriver(page).open_deal("classic", "1")
    tracker = table.part("tracker")
    expect(tracker).to_be_hidden()
    from_menu(page, "Settings")
    page.get_by_role("radiogroup", name="Stock tracker").get_by_label("On").check()
    page.keyboard.press("Escape")
    table.play("d d d d 21+w")
    table.control("Rewind").click()
    expect(tracker.get_by_role("listitem")).to_have_text(["J", "9", "9", "A"])
    expect(tracker.get_by_role("listitem").first).to_have_accessible_name("Jack of diamonds, next")

    table.open_new_game(mode="daily", variant="classic").play("d")
    expect(tracker).to_be_hidden()


def test_a_slip_forfeits_no_daily_and_a_retry_is_labelled(page):
    make_daily()
    table = TableDriver(page).open_new_game(mode="daily", variant="classic")
    question = page.get_by_role("alertdialog")
    table.play("d")
    for control, warning in ("Rewind", "still count"), ("Give up", "one ranked attempt"):
        table.control(control).click()
        expect(question).to_contain_text(warning)
        question.get_by_role("button", name="Play on").click()
    table.play("d")
    assert table.saved_log() == ["d", "d"]

    table.control("Give up").click()
    question.get_by_role("button", name="Give up").click()
    table.wait_for_status("resigned")
    go_on_to_next_game(table, page.get_by_role("button", name="Try again").click)
    expect(table.part("facts")).to_contain_text("Retry")


def test_a_late_starter_is_told_and_the_game_ends_at_its_deadline(page):
    make_daily()
    table = TableDriver(page).open_new_game(mode="daily", variant="classic")
    Game.objects.update(deadline=timezone.now() + timedelta(minutes=4))
    page.reload()
    expect(table.part("banner")).to_contain_text("This daily closes at")
    expect(table.part("deadline")).to_have_text(re.compile(r"[23]:\d\d left"))

    table.play("d")
    table.wait_until_saved()
    closed = timezone.now() - timedelta(minutes=1)
    Deal.objects.update(public_at=closed)
    Game.objects.update(deadline=closed)
    table.regain_focus()
    table.wait_for_status("expired")
    expect(table.part("result-title")).to_have_text("Time is up")
    for step in "Replay", "Review":
        expect(page.get_by_role("link", name=step)).to_be_visible()
    expect(page.get_by_text("opens when the day closes")).to_be_hidden()
    expect(table.part("result")).not_to_contain_text("too late")


def test_a_result_left_on_screen_gets_its_replay_when_the_day_closes(page):
    make_daily()
    page.clock.install()
    TableDriver(page).open_new_game(mode="daily", variant="classic")
    win(Game.objects.get())
    page.reload()
    note = page.get_by_text("opens when the day closes")
    expect(note).to_be_visible()

    Deal.objects.update(public_at=timezone.now())
    page.clock.fast_forward("25:00:00")
    expect(page.get_by_role("link", name="Replay")).to_be_visible()
    expect(note).to_be_hidden()
