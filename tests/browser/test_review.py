from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.models import Game
from games.reviews.models import Review
from games.reviews.words import report_in_words
from tests.browser.table_driver import TableDriver
from tests.support.browser import PHONE
from tests.support.coaching import play_carelessly, resigned_game
from tests.support.factories import make_deal, make_guest


def lit(page, tone):
    places = page.locator(f"[data-lit={tone}]").all()
    return {place.get_attribute("data-place") for place in places}


def test_a_review_is_worked_out_shows_the_losing_move_and_can_be_played_on(new_page):
    deal = make_deal(index=4)
    moves = play_carelessly(deal.layout)
    game = resigned_game(make_guest(), deal, moves)
    page = new_page(**PHONE)
    page.goto(f"/games/{game.id}/review/")

    expect(page.locator("[data-part=verdict] h2")).to_contain_text("lost the deal")
    fatal = report_in_words(game.review.report)["moments"][0]
    expect(page.locator("[data-part=verdict]")).to_contain_text(fatal["reason"])
    assert lit(page, "bad") == set(moves[fatal["step"]].split("+"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert Axe().run(page).response["violations"] == []

    page.get_by_role("button", name="Step forward").click()
    expect(page.locator("[data-part=outlook]")).to_contain_text("cannot be cleared")
    expect(page.get_by_role("button", name="Best move")).to_be_disabled()

    page.locator("[data-part=plot]").click(position={"x": 1, "y": 100})
    expect(page.locator("[data-part=outlook]")).to_have_text(
        f"Needs {deal.fewest_moves} more moves."
    )

    page.get_by_role("button", name="Better").first.click()
    assert lit(page, "good") == set(fatal["better"].replace("d", "stock").split("+"))
    expect(page.locator(".pt-table")).to_be_in_viewport(ratio=0.9)

    expect(page.locator("[data-part=accuracy]")).to_have_text("22%")
    expect(page.locator("[data-part=lesson]")).to_contain_text("Count before you pair.")
    page.get_by_role("link", name="Watch the expert play it").click()
    page.get_by_role("button", name="To the end").click()
    expect(page.locator("[data-part=caption]")).to_have_text("Pyramid cleared")
    page.get_by_role("link", name="Review").click()

    page.get_by_role("button", name="Better").first.click()
    page.get_by_role("button", name="Play on from here").click()
    page.wait_for_url(lambda url: "review" not in url)
    table = TableDriver(page).wait_until_dealt()
    table.play([fatal["better"]])
    assert table.saved_log() == [*moves[: fatal["step"]], fatal["better"]]
    assert Game.objects.exclude(pk=game.pk).get().assisted


def test_a_failed_review_can_be_asked_for_again(page):
    deal = make_deal()
    game = resigned_game(make_guest(), deal, deal.line.split()[:5])
    Review.objects.create(game=game, state="failed")
    page.goto(f"/games/{game.id}/review/")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-part=verdict] h2")).to_have_text("It could still be won")
