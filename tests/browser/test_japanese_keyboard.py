"""Codes and seeds, composed in full-width characters."""

from playwright.sync_api import expect

from tests.races import racing
from tests.support.factories import make_account


def compose(field, text):
    field.clear()
    devtools = field.page.context.new_cdp_session(field.page)
    caret = {"selectionStart": len(text), "selectionEnd": len(text)}
    devtools.send("Input.imeSetComposition", {"text": text, **caret})
    expect(field).to_have_value(text)
    devtools.send("Input.insertText", {"text": text})


def full_width(text):
    return "".join(chr(ord(each) + 0xFEE0) for each in text)


def test_a_seed_and_a_room_code_are_read_as_they_were_meant(page):
    page.goto("/practice/")
    compose(page.locator("#seed"), "っ" + full_width("k7") + "ー" + full_width("42"))
    expect(page.locator("#deal-link")).to_have_attribute("href", "/deal/classic/kk7-42/")

    room = racing.make_room(make_account("Sakura"))
    page.goto("/races/")
    compose(page.get_by_label("Room code"), full_width(room.code.lower()))
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{room.get_absolute_url()}")
