"""Warnings from counting, the early word of a dead end, and the ways back from both."""

from playwright.sync_api import expect

from games.live import play_moves
from games.models import Game
from tests.browser.card_pixels import expect_short_cards
from tests.browser.preferences import choose
from tests.browser.table_driver import TableDriver
from tests.support.browser import PHONE
from tests.support.factories import make_daily, winnable

SEED = "52"
INDEX = next(index for index in range(100) if winnable("classic", index)[0] == SEED)
LINE = winnable("classic", INDEX)[1]
OPENING, FATAL = LINE[:6], "16+20"
WARNING = "This game is lost. No 7 is left for this 6: they all lie under it."


def played_elsewhere(table, moves):
    table.wait_until_saved()
    play_moves(Game.objects.latest("created_at"), moves, [0] * len(moves))
    table.page.reload()
    table.wait_until_dealt()


def test_a_player_is_warned_takes_the_move_back_and_wins(new_page):
    page = new_page(**PHONE)
    table = TableDriver(page).open_deal("classic", SEED)
    banner = table.part("banner")
    table.play(OPENING)
    expect(banner).to_be_hidden()
    table.play([FATAL])
    expect(banner).to_contain_text(WARNING)
    expect_short_cards(page, 1)
    expect(table.part("announcer")).to_contain_text("partner: 6 of diamonds, row 7, card 4.")

    table.play("d d")
    table.wait_until_saved()
    page.reload()
    banner.get_by_role("button", name="Take it back").click()
    expect(table.part("remark")).to_contain_text("Back 3 moves. Here you took")
    expect_short_cards(page, 0)
    assert table.saved_log() == [*OPENING, FATAL, "d", "d", "u", "u", "u"]
    table.play(LINE[len(OPENING) :])
    table.wait_for_status("won")


def test_a_warning_can_be_put_away_or_turned_off(page):
    table = TableDriver(page).open_deal("classic", SEED)
    banner = table.part("banner")
    played_elsewhere(table, [*OPENING, FATAL])
    banner.get_by_role("button", name="Play on").click()
    table.play("d")
    expect(table.part("announcer")).to_contain_text("Drew")
    expect(banner).to_be_hidden()
    page.keyboard.press("b")
    table.play([FATAL])
    expect(banner).to_contain_text(WARNING)

    choose(page, warnings="off")
    expect(banner).to_be_hidden()
    expect_short_cards(page, 0)
    choose(page, warnings="on")
    expect(banner).to_contain_text(WARNING)

    table.open_deal("classic", "1")
    expect(banner).to_contain_text("This deal cannot be won.")
    expect(banner.get_by_role("button")).to_have_text(["New deal", "Play on"])


def test_a_ranked_game_is_not_warned_but_hears_early_of_a_dead_end_and_goes_back(page):
    make_daily(index=INDEX)
    table = TableDriver(page).open_new_game(mode="daily", variant="classic")
    banner = table.part("banner")
    played_elsewhere(table, [*OPENING, FATAL])
    page.keyboard.press("b")
    expect(table.part("remark")).to_contain_text("There is no dead end")
    table.play("d")
    expect(table.part("announcer")).to_contain_text("Drew")
    expect(banner).to_be_hidden()

    played_elsewhere(table, "d d d 21+w d d 15+w 10 d 19+w d 14+w".split() + ["d"] * 13)
    expect(table.part("announcer")).to_contain_text("Your cards are dealt")
    expect(banner).to_be_hidden()
    table.play("d")
    expect(banner).to_contain_text("Nothing more can be taken.")
    expect(table.part("pass")).to_have_text("Pass 1 of 3")
    expect_short_cards(page, 0)

    banner.get_by_role("button", name="Back to my last choice").click()
    expect(table.part("remark")).to_contain_text("Back 28 moves. Here you took")
    assert table.saved_log()[34:] == ["u"] * 28
    assert Game.objects.get().standing == "ranked"

    played_elsewhere(table, [FATAL, *"d d d d 21+w d d 15+w 10 d 19+w d 14+w".split()])
    expect(table.part("announcer")).to_contain_text("Nothing more can be taken.Press B")
    page.keyboard.press("b")
    expect(table.part("remark")).to_contain_text("Back 16 moves. Here you passed over")
