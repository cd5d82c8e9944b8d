"""From a visitor's report to a locked name."""

from django.contrib.auth.hashers import make_password
from playwright.sync_api import expect

from players.models import Player
from tests.support.browser import PHONE
from tests.support.factories import PASSWORD, make_account


def test_a_reported_name_is_replaced_and_locked(new_page):
    make_account("Mona", is_staff=True, is_moderator=True)
    Player.objects.update(password=make_password(PASSWORD, hasher="pbkdf2_sha256"))
    pest, visitor, moderator = new_page(), new_page(**PHONE), new_page(**PHONE)
    pest.goto("/account/")
    pest.get_by_label("Or play under a name").fill("Mona Smells")
    pest.get_by_role("button", name="Save").click()
    expect(pest.get_by_text("Your name is changed.")).to_be_visible()

    visitor.goto(Player.objects.get(name="Mona Smells").get_absolute_url())
    visitor.get_by_role("link", name="Report").click()
    visitor.get_by_label("The name is offensive").check()
    visitor.get_by_label("What should the moderator know").fill("That is unkind.")
    visitor.get_by_role("button", name="Send the report").click()
    expect(visitor.get_by_text("Your report is sent.")).to_be_visible()

    moderator.goto("/admin/")
    moderator.get_by_label("Name").fill("Mona")
    moderator.get_by_label("Password").fill(PASSWORD)
    moderator.get_by_role("button", name="Log in").click()
    moderator.get_by_role("link", name="Open the queue").click()
    expect(moderator.get_by_text("That is unkind.")).to_be_visible()
    moderator.get_by_role("button", name="Replace and lock the name").click()
    expect(moderator.get_by_role("heading", name="Nothing is waiting")).to_be_visible()

    visitor.get_by_role("link", name="Go back").click()
    expect(visitor.get_by_role("link", name="Report")).to_be_visible()
    expect(visitor.get_by_text("Mona Smells")).to_have_count(0)
    pest.reload()
    expect(pest.get_by_text("A moderator has locked your name.")).to_be_visible()
    expect(pest.get_by_role("textbox", name="Your name")).not_to_be_editable()
