from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.live import play_moves
from games.models import Game
from tests.browser.table_driver import REDEAL_GUARD_MS, TableDriver
from tests.support.browser import PHONE
from tests.support.coaching import lost_seed, play_carelessly, throw_away
from tests.support.factories import make_daily, make_deal, winnable

LIT = """() => {
  const lit = [...document.querySelectorAll("[data-lit]")];
  const boxes = lit.map((place) => place.getBoundingClientRect());
  return lit.length && {
    centres: boxes.map((box) => [box.x + box.width / 2, box.y + box.height / 2]),
    isRedeal: lit[0].textContent.includes("REDEAL"),
  };
}"""


def play_what_lights_up(table):
    """Ask for a hint, and press whatever the table lights up."""
    table.page.keyboard.press("h")
    lit = table.page.wait_for_function(LIT).json_value()
    if lit["isRedeal"]:
        table.page.wait_for_timeout(REDEAL_GUARD_MS + 20)
    for x, y in lit["centres"]:
        table.page.mouse.click(x, y)


def test_a_deal_is_won_by_hints_alone(new_page):
    seed, _ = min((winnable("classic", index) for index in range(40)), key=lambda d: len(d[1]))
    table = TableDriver(new_page(**PHONE)).open_deal("classic", seed)
    while table.table.get_attribute("data-cleared") is None:
        play_what_lights_up(table)
    table.wait_for_status("won")
    game = Game.objects.get()
    assert (game.status, game.assisted) == ("won", True)


def test_a_lost_game_offers_the_way_back(page):
    deal = make_deal()
    moves, fatal = throw_away(deal.layout)
    table = TableDriver(page).open_deal("classic", deal.seed)
    play_moves(Game.objects.get(), moves, [0] * len(moves))
    page.reload()
    table.wait_until_dealt().control("Hint").click()

    expect(table.part("banner")).to_contain_text("can no longer be cleared")
    expect(page.get_by_role("button", name="See where it went wrong")).to_be_visible()
    page.get_by_role("button", name="Go back there").click()
    expect(table.part("banner")).to_be_hidden()
    assert table.saved_log() == moves + ["u"] * (len(moves) - fatal)
    play_what_lights_up(table)
    expect(table.counter).to_have_text(str(len(moves) + 1))


def test_the_way_back_from_a_stuck_game_stays_until_it_is_put_away(page):
    deal = make_deal("single")
    moves = play_carelessly(deal.layout)
    table = TableDriver(page).open_deal("single", deal.seed)
    play_moves(Game.objects.get(), moves, [0] * len(moves))
    page.reload()
    table.wait_until_dealt().control("Hint").click()
    way_back = page.get_by_role("button", name="Go back there")
    expect(way_back).to_be_visible()

    # The clock shows that the server's answer has come.
    Game.objects.update(started_at=timezone.now() - timedelta(hours=5))
    table.regain_focus()
    expect(table.part("clock")).to_contain_text("5:00:")
    expect(way_back).to_be_visible()
    page.get_by_role("button", name="Got it").click()
    expect(table.part("banner")).to_contain_text("No moves left")


def test_a_hint_blames_no_move_in_a_deal_that_was_never_winnable(page):
    table = TableDriver(page).open_deal("classic", lost_seed())
    table.play("d")
    table.control("Hint").click()
    expect(table.part("banner")).to_contain_text("could never be cleared")
    expect(table.part("banner").get_by_role("button")).to_have_text(["Got it"])


def test_a_daily_warns_once_that_a_hint_makes_it_assisted(page):
    make_daily()
    table = TableDriver(page).open_new_game(mode="daily", variant="classic")
    question, lit = page.get_by_role("alertdialog"), page.locator("[data-lit]")
    table.control("Hint").click()
    expect(question).to_contain_text("will not be ranked")
    question.get_by_role("button", name="Play on without").click()
    table.play("d u")
    table.wait_until_saved()
    assert Game.objects.get().standing == "ranked"

    table.control("Hint").click()
    assert not Game.objects.get().assisted
    question.get_by_role("button", name="Show a hint").click()
    expect(lit.first).to_be_visible()
    expect(table.part("facts")).to_contain_text("Assisted")
    assert Game.objects.get().standing == "assisted"
    table.play("d u")
    expect(lit).to_have_count(0)

    page.reload()
    table.wait_until_dealt()
    page.keyboard.press("h")
    expect(lit.first).to_be_visible()
    expect(question).to_be_hidden()


def test_par_arrives_without_a_reload(page):
    seed, line = winnable()
    table = TableDriver(page).open_deal("classic", seed)
    expect(table.part("facts")).to_contain_text(f"Par {len(line)}")
