import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from hypothesis import given
from hypothesis import strategies as st

from players import renaming
from players.models import Player
from players.names import BadNameError, clean_name, look_key, name_key
from tests.players.accounts import client_of, post_json, who
from tests.support.factories import make_account, make_guest


@pytest.mark.parametrize(
    "name",
    [
        "Ada",
        "O'Brien-Smith 3",
        "Zoë",
        "李",
        "さくら",
        "Влади́мир",
        "محمد",
        "שרה",
        "प्रिया",
        "น้ำผึ้ง",
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "Ada 👩\u200d💻 ❤\ufe0f",
        "<b>&=1+1",
        "x" * 30,
    ],
)
def test_names_in_any_script_are_kept_as_typed(name):
    assert clean_name(name) == name


def test_spaces_and_accents_are_tidied():
    assert clean_name("  Zoe\u0308 \u00a0 A\n") == "Zoë A"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "one letter or digit"),
        (" ?! ", "one letter or digit"),
        ("x" * 31, "up to 30"),
        ("A\nda", "control characters.*U\\+000A"),
        ("A\0da", "control characters"),
        ("A\u2028da", "control characters"),
        ("\u202eadA", "direction.*U\\+202E"),
        ("Ada\u2066", "direction"),
        ("Ada\u200f", "direction"),
        ("A\u200bda", "invisible"),
        ("\u3164", "invisible"),
        ("Ada\U000e0041", "invisible"),
        ("A\u200dda", "joiner"),
        ("李\u200c", "joiner"),
        ("Ada\ud800", "unable to show"),
        ("Ada\ue000", "unable to show"),
        ("Z" + "\u0354" * 6, "piled up"),
        ("\u0301Ada", "no letter"),
        ("DeIeted player 7", "have left"),
    ],
)
def test_a_bad_name_is_refused_with_its_reason(name, reason):
    with pytest.raises(BadNameError, match=reason):
        clean_name(name)


@given(st.text(st.characters(), max_size=8) | st.text("Il1 \u0301\u200dاΝνſ", max_size=8))
def test_any_text_is_refused_or_gives_a_stable_storable_name(text):
    try:
        name = clean_name(text)
    except BadNameError:
        return
    assert clean_name(name) == name
    assert name_key(text) == name_key(name)
    assert look_key(name).encode()


def test_names_that_look_alike_are_taken(db):
    pairs = {
        "Bill": ["BiII", "Bi11", "bill", "BILL", "Ｂｉｌｌ", "𝐁𝐢𝐥𝐥", "Bi\u0307ll", "Bill\ufe0f"],
        "Ada": ["Аdа", "Αda", " Ada "],
        "Mary": ["rnary", "mаry"],
        "Bob 10": ["Bob lO", "Bob  10"],
        "Ian": ["ian", "lan", "Ιan"],
        "Νίκος": ["νίκος", "Nίκος"],
        "Straße": ["STRASSE"],
        "علیرضا": ["علی\u200cرضا"],
    }
    for name, imitations in pairs.items():
        make_account(name)
        for imitation in imitations:
            with pytest.raises(renaming.NameTakenError):
                renaming.available_name(imitation, None)


def test_names_that_merely_resemble_each_other_are_free(db):
    for name, other in [("Ali", "All"), ("José", "Jose"), ("Nina", "Vina"), ("Ada", "Ada 2")]:
        make_account(name)
        assert renaming.available_name(other, None) == other


def test_the_database_itself_refuses_a_look_alike(db):
    make_account("Bill")
    with pytest.raises(IntegrityError):
        make_account("BiII")


def test_the_loser_of_a_race_for_a_name_is_told_and_keeps_theirs(db, monkeypatch):
    make_account("Bill")
    ada = make_account("Ada")
    monkeypatch.setattr(renaming, "available_name", lambda text, *_, **__: text)
    with pytest.raises(renaming.NameTakenError):
        renaming.rename(ada, "BiII")
    assert ada.name == Player.objects.get(pk=ada.pk).name == "Ada"


def test_createsuperuser_says_that_a_look_alike_is_taken(db):
    make_account("Bill")
    with pytest.raises(CommandError, match="looks just like it"):
        call_command("createsuperuser", name="BiII", interactive=False)


def test_a_guest_changes_their_name_and_frees_the_old_one(db):
    guest = make_guest()
    answer = post_json(client_of(guest), "session/name", name=" さくら ")
    assert answer.json() == {"id": guest.pk, "name": "さくら", "is_guest": True}
    assert renaming.available_name(guest.name, None) == guest.name
    assert post_json(client_of(make_guest()), "session/name", name="さくら").status_code == 409


def test_a_player_may_change_the_case_of_their_own_name(db):
    answer = post_json(client_of(make_account("ada")), "session/name", name="Ada")
    assert answer.json()["name"] == "Ada"


def test_choosing_a_name_makes_a_guest_but_a_refused_name_does_not(db, client):
    refused = post_json(client, "session/name", name="A\u202eda")
    assert (refused.status_code, refused.json()["code"]) == (400, "bad_name")
    assert not Player.objects.exists()
    client.post("/account/", {"name": "Ada"})
    assert (who(client).name, who(client).is_guest) == ("Ada", True)


def test_the_account_page_keeps_a_refused_name_in_the_field_as_text(db):
    make_account('"><i>Bill')
    page = client_of(make_guest()).post("/account/", {"name": '"><i>BiII'})
    assert page.status_code == 409
    assert "looks just like it" in page.text
    assert 'value="&quot;&gt;&lt;i&gt;BiII"' in page.text


def test_renames_are_limited(db):
    client = client_of(make_guest())
    statuses = [post_json(client, "session/name", name=f"A{n}").status_code for n in range(21)]
    assert statuses == [200] * 20 + [429]
