"""The site and `solve` read the same texts as the same decks, and refuse the rest alike."""

import json
import random

import pytest
from click.testing import CliRunner

from games.models import Game
from players.models import Player
from pyramid_engine.layout import Layout
from pyramid_engine.records import Record
from pyramid_engine.variants import CLASSIC, DOUBLE, VARIANTS
from pyramid_site.cli import main
from tests.engine.typed_decks import CASES, SUITS, triangle, type_deck
from tests.players.accounts import post_json

pytestmark = pytest.mark.django_db

DECK, OTHER = Layout.from_seed(CLASSIC, "1"), Layout.from_seed(CLASSIC, "2")
NAMES = DECK.names()
PLAIN = " ".join(NAMES)
SPACED = " ".join(f"{name[0]} {SUITS[name[1]][2]}" for name in NAMES)
RECORD = Record(DECK, ("d", "d", "u")).to_json()
READ = {
    "two decks": f"{PLAIN}\n{triangle(OTHER.names())}",
    "a long comment": f"# {'word ' * 4000}\n{PLAIN}",
    "a record": json.dumps(RECORD),
    "an indented record": json.dumps(RECORD, indent=2),
    "a record after a byte-order mark": "\ufeff" + json.dumps(RECORD),
    "a record copied from a chat": f"# Mine\n```json\n{json.dumps(RECORD)}\n```",
    "records in lines": f"{json.dumps(RECORD)}\r\n{json.dumps(Record(OTHER).to_json())}",
    "records in an array": json.dumps([RECORD, RECORD]),
    "a record of another variant": json.dumps(Record(Layout.from_seed(DOUBLE, "1")).to_json()),
    "braces": "{" + ", ".join(NAMES) + "}",
    "JSON that is no record": json.dumps({"cards": NAMES}, indent=2),
    "a byte-order mark": "\ufeff" + PLAIN,
    "NULs": "\0".join(NAMES) + "\0",
    "control characters": f"\x1b[31m{PLAIN}\x1b[0m\x07\x0c\x1a",
    "spaced suits alone": SPACED,
    "spaced suits after a stray mark": "}" + SPACED,
    "full-width letters alone": "".join(chr(ord(each) + 0xFEE0) for each in "".join(NAMES)),
}
REFUSED = {
    "nothing": " ",
    "a doubled card": (CASES / "doubled-card.txt").read_text(),
    "a faulty second deck": f"{PLAIN}\n{PLAIN[:-3]}",
    "an illegal record": json.dumps(RECORD | {"moves": ["r"]}),
    "a later format": json.dumps(RECORD | {"format": 2}, indent=2),
    "a record without a variant": json.dumps({"deck": NAMES, "moves": []}, indent=2),
    "a record cut short": json.dumps(RECORD)[:-9],
    "a word in another script": f"{PLAIN} карта",
}
NOISE = [*'\0\t\r\n\x1b\x85\xa0\u2028\u200b\ufeff{}[]":#é♠字😀', "Ks", "10", "Stock"]


def by_solve(variant, text):
    """Each deck as read, or the refusal."""
    options = ["--json", "--budget", "0", "--variant", variant.key]
    result = CliRunner().invoke(main, ["solve", *options, "-"], input=text.encode())
    if result.exit_code:
        return result.stderr.removeprefix("Error: ").rstrip("\n")
    return [cards_of(json.loads(line)) for line in result.stdout.splitlines()]


def by_the_site(client, variant, text):
    def read(**which):
        return post_json(client, "decks/read", variant=variant.key, deck=text, **which).json()

    first = read()
    if "message" in first:
        return first["message"]
    return [cards_of(read(deck_number=at + 1)) for at in range(first["deck_count"])]


def cards_of(answer):
    pyramid = [card for row in answer["pyramid"] for card in row]
    return Layout.from_names(VARIANTS[answer["variant"]], pyramid + answer["stock"])


def start(client, text, **which):
    return post_json(client, "games", mode="practice", variant="classic", deck=text, **which)


@pytest.mark.parametrize("text", READ.values(), ids=READ)
def test_both_read_it_and_the_site_deals_it(client, text):
    decks = by_solve(CLASSIC, text)
    assert by_the_site(client, CLASSIC, text) == decks
    assert not Player.objects.exists()
    for which, layout in [({}, decks[0]), ({"deck_number": len(decks)}, decks[-1])]:
        game = Game.objects.get(pk=start(client, text, **which).json()["id"])
        assert (game.deal.layout, game.log_length) == (layout, 0)


@pytest.mark.parametrize("text", REFUSED.values(), ids=REFUSED)
def test_both_refuse_it_in_the_same_words(client, text):
    refusal = start(client, text)
    assert (refusal.status_code, refusal.json()["message"]) == (400, by_solve(CLASSIC, text))


def test_they_agree_on_typed_and_damaged_texts(client, settings):
    settings.PYRAMID_RATE_LIMITS = False
    rng, outcomes = random.Random(1), set()
    for number in range(150):
        variant = rng.choice(list(VARIANTS.values()))
        text = type_deck(Layout.from_seed(variant, str(number)), rng)
        text = rng.choice([text, text, rng.choice(list(READ.values()))])
        for _ in range(rng.randrange(3)):
            at = rng.choice([0, rng.randrange(len(text)), len(text)])
            text = text[:at] + rng.choice(NOISE) + text[at + rng.randrange(2) :]
        outcome = by_solve(variant, text)
        assert by_the_site(client, variant, text) == outcome, text
        outcomes.add(type(outcome))
    assert outcomes == {list, str}


def test_a_deck_past_the_last_is_refused(client):
    refusal = start(client, READ["two decks"], deck_number=3).json()
    assert refusal == {"code": "no_deck", "message": "This text holds only 2 decks."}
