"""What a person does with codes, through Django's test client."""

import re

from django.test import Client

from tests.players.accounts import post_json

CONFIRM = "/move/confirm/"
RECOVERY = "/account/recovery-code/"
DEVICES = "/account/devices/"
WRONG = "00000-00000"


def transfer(client):
    return post_json(client, "session/transfer").json()["code"]


def claim(client, code, **more):
    """`ok`, or the code of the refusal."""
    answer = post_json(client, "session/claim", code=code, **more)
    return "ok" if answer.status_code == 200 else answer.json()["code"]


def claimed(code):
    """A new browser that has used the code."""
    client = Client()
    assert claim(client, code) == "ok"
    return client


def enter(client, code, query=""):
    return client.post(f"/move/{query}", {"code": code}, follow=True)


def hidden_field(page, name):
    return re.search(f'name="{name}" value="([^"]*)"', page.text)[1]


def press(client, page, **choice):
    """A button of the page that asks whether this is you."""
    return client.post(CONFIRM, {"player": hidden_field(page, "player"), **choice}, follow=True)


def code_on(page):
    found = re.search(r'<code id="(?:code|recovery-link)">(.*?)</code>', page.text)
    return found and found[1]


def submit_for_code(client, address, **fields):
    seen = hidden_field(client.get(address), "seen")
    return code_on(client.post(address, {"seen": seen, **fields}))


def recovery_code(client, **fields):
    return submit_for_code(client, RECOVERY, **fields)


def devices(client):
    return client.get("/api/v1/session/devices").json()["rows"]
