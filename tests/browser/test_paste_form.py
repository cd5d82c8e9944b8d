from playwright.sync_api import expect

from games.models import Game
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC
from tests.engine.typed_decks import CASES


def test_the_form_shows_what_was_read_and_deals_what_it_shows(page):
    def play():
        page.get_by_role("button", name="Play this deck").click()
        page.wait_for_url("**/games/*/")
        return Game.objects.latest("created_at").deal.cards.split()

    text = (CASES / "stock-bottom-first.txt").read_text()
    cards = text.replace("Stock:", "").split()
    page.goto("/practice/")
    page.get_by_label("Cards for Pyramid").fill(text)
    summary = page.locator("#deck-summary")
    expect(summary).to_contain_text("K♥")
    expect(page.get_by_role("group", name="The pyramid").locator(".read-card")).to_have_count(28)
    page.get_by_role("button", name="Reverse the stock").click()
    expect(summary).to_contain_text("4♦")
    assert play() == cards[:28] + cards[:27:-1]

    page.goto("/practice/")
    other = Layout.from_seed(CLASSIC, "2")
    page.get_by_label("Cards for Pyramid").fill(text + " ".join(other.names()))
    expect(summary).to_contain_text("holds 2 decks")
    page.get_by_label("Deck to play").select_option("2")
    expect(summary).not_to_contain_text("K♥")
    assert play() == other.names()
