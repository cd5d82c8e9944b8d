"""The pages that only a code or a press leads to, which the tour of every route cannot open."""

import pytest
from django.test import Client

from players.models import Player
from tests.players.accounts import client_of
from tests.players.devices import moving
from tests.players.test_merge_choice import outrun
from tests.support.factories import make_account, make_daily
from tests.words.misses import misses_in, parse
from tests.words.sample_site import MARKUP_IN_A_NAME

pytestmark = pytest.mark.usefixtures("in_pseudo", "db")


def test_the_pages_of_a_move():
    names = [f"<{MARKUP_IN_A_NAME}>{name}" for name in ("Гость", "Вера", "Ада")]
    guest, newcomer = (Player.objects.create_user(name, is_guest=True) for name in names[:2])
    outrun(newcomer, guest, make_daily())
    old, new = client_of(guest), client_of(newcomer)
    offer, recovery = old.post("/account/devices/add/"), old.post(moving.RECOVERY)
    code = moving.code_on(offer)
    asking = [moving.enter(each, code) for each in (old, client_of(make_account(names[2])), new)]
    choice = moving.press(new, asking[-1])
    done = moving.press(new, choice, guest="leave")
    moving.claimed(moving.code_on(recovery))
    after = [old.get(moving.DEVICES), old.get(moving.RECOVERY), moving.enter(Client(), code)]
    for answer in (offer, recovery, *asking, choice, done, *after):
        page = parse(answer.text)
        assert (misses_in(page), page.find(MARKUP_IN_A_NAME)) == ([], None)
