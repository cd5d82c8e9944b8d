import random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from pyramid_engine.decktext import MAX_LENGTH, decode, read_deck, read_decks
from pyramid_engine.errors import UnreadableError
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC, DOUBLE, VARIANTS
from pyramid_site.cli.deal import deal
from tests.engine.typed_decks import CASES, ENCODINGS, SUITS, rows_of, triangle, type_deck

DECK = Layout.from_seed(CLASSIC, "1")
OTHER = Layout.from_seed(CLASSIC, "2")
NAMES = DECK.names()


def refusal(text, variant=CLASSIC):
    with pytest.raises(UnreadableError) as caught:
        read_decks(variant, text)
    return str(caught.value)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_way_of_typing_decks_gives_the_same_decks(variant):
    rng = random.Random(variant.key)
    for round_number in range(100):
        decks = [Layout.from_seed(variant, f"{round_number}-{n}") for n in range(rng.randint(1, 3))]
        text = "\n".join(type_deck(each, rng) for each in decks)
        data = text.replace("\n", rng.choice(["\n", "\r\n", "\r"])).encode(rng.choice(ENCODINGS))
        assert read_decks(variant, decode(data)) == decks, text


@pytest.mark.parametrize("key", VARIANTS)
def test_reads_what_the_deal_command_prints(key):
    printed = CliRunner().invoke(deal, ["--variant", key, "--seed", "7"]).stdout
    assert read_deck(VARIANTS[key], printed) == Layout.from_seed(VARIANTS[key], "7")


@pytest.mark.parametrize(
    "text",
    [
        "Deal 1: " + " ".join(NAMES),
        "1. " + " ".join(NAMES),
        str(NAMES),
        "Seed: 7\nPyramid: " + triangle(NAMES),
        "Pyramid\n" + triangle(NAMES) + "\nGood luck!",
        "\n".join([*(f"Row {n}: {row}" for n, row in enumerate(rows_of(NAMES), 1)), *NAMES[28:]]),
        " ".join(f"{name[0]} {SUITS[name[1]][2]}" for name in NAMES),
        "".join(chr(ord(letter) + 0xFEE0) for letter in "".join(NAMES)),
    ],
    ids=[
        "label",
        "numbered",
        "list",
        "apex",
        "sign-off",
        "row labels",
        "spaced suits",
        "full width",
    ],
)
def test_other_forms(text):
    assert read_deck(CLASSIC, text) == DECK


def test_a_terminals_colours_and_a_stray_nul_do_no_harm():
    data = f"\x1b[1;31m{triangle(NAMES)}\x1b[0m\0".encode()
    assert read_deck(CLASSIC, decode(data)) == DECK


def test_a_title_in_an_older_code_page_does_no_harm():
    assert read_deck(CLASSIC, decode(f"Partie d'été\n{triangle(NAMES)}".encode("cp1252"))) == DECK


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
@pytest.mark.parametrize("separator", [" ", ";", "_", "·", "•", "–", "\u00a0"])
def test_a_file_reads_as_it_was_written_however_unlike_prose_it_is(encoding, separator):
    for title in ("", "Été…\n", "# coding: cp500\n"):
        for ending in ("", "\n"):
            text = title + separator.join(NAMES) + ending
            assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Šťastná hra Ťuk", "cp1250"), ("Сегодняшний расклад", "cp1251"), ("Größe", "mac_roman")],
)
def test_a_title_in_another_code_page_does_no_harm(title, encoding):
    assert read_deck(CLASSIC, decode(f"{title}\n{triangle(NAMES)}".encode(encoding))) == DECK


@pytest.mark.parametrize("join", [" ".join, "".join, "\n".join], ids=["spaces", "none", "lines"])
@pytest.mark.parametrize("at", [0, 1, 27, 28, 51])
def test_the_card_at_fault_is_named(join, at):
    before, card, after = NAMES[:at], NAMES[at], NAMES[at + 1 :]
    assert refusal(join([*before, *after])).endswith(f"has 51. Missing: {card}.")
    assert refusal(join([*before, card, card, *after])).endswith(f"has 53. Too many: {card}.")
    assert f"Missing: {card}. Too many: {NAMES[9]}." in refusal(join([*before, NAMES[9], *after]))
    assert "'1h' is not a card" in refusal(join([*before, "1h", *after]))


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nDeal two\n"])
def test_a_fault_among_many_decks_is_blamed_on_its_own_deck(between):
    lines = [OTHER.names(), NAMES[:5] + NAMES[6:], OTHER.names()]
    message = refusal(between.join(" ".join(line) for line in lines))
    assert message.startswith("Deck 2, from line ")
    assert f"has 51. Missing: {NAMES[5]}." in message


@pytest.mark.parametrize(
    "spoilt",
    ["".join(NAMES).replace("Qh", "Qx"), " ".join(name[::-1] for name in NAMES), "A 2 3 J Q K"],
    ids=["run together", "suit first", "no suits"],
)
def test_a_spoilt_deck_is_never_passed_over_as_a_title(spoilt):
    assert refusal(f"{' '.join(NAMES)}\n{spoilt}").startswith("Line 2: ")


def test_a_card_that_was_taken_for_a_title_is_pointed_out():
    message = refusal(triangle(["Joker", *NAMES[1:]]))
    assert f"Missing: {NAMES[0]}. 'Joker' on line 1 was read as a title." in message


def test_an_order_that_cannot_be_meant_is_refused():
    rows, stock = rows_of(NAMES), " ".join(NAMES[28:])
    assert "upside down" in refusal("\n".join([*reversed(rows), stock]))
    assert "stock is above" in refusal("\n".join([stock, *rows]))
    assert "after 0 cards" in refusal(f"Stock:\n{stock}\n{' '.join(rows)}")
    assert "after 27 cards" in refusal(" ".join([*NAMES[:27], "Stock:", *NAMES[27:]]))
    assert "after 28 cards" in refusal(f"{triangle(NAMES)}\n{triangle(NAMES)}", DOUBLE)


def test_a_deck_of_another_variant_says_so():
    assert "would do for Double Pyramid" in refusal(" ".join(Layout.from_seed(DOUBLE, "1").names()))
    assert "would do for Pyramid" in refusal(" ".join(NAMES), DOUBLE)


def test_a_doubled_card_is_not_called_a_miscount():
    message = refusal((CASES / "doubled-card.txt").read_text())
    assert message == "A card is repeated in place of another. Missing: Kh. Too many: Ks."


def test_a_title_alone_is_no_deck():
    assert "no cards" in refusal(" \nHello\n")


def test_text_past_the_stated_size_is_refused():
    assert "4 million characters" in refusal(" " * (MAX_LENGTH + 1))


@given(st.text(st.characters(), max_size=12), st.integers(0, 160), st.integers(0, 4))
def test_damaged_text_gives_the_deck_or_a_printable_refusal(noise, at, cut):
    text = " ".join(NAMES)
    try:
        outcome = read_decks(CLASSIC, text[:at] + noise + text[at + cut :])
    except UnreadableError as error:
        outcome = str(error)
    assert outcome == [DECK] or outcome.isprintable()


@given(st.binary() | st.text("A10ThſsK♠\ufe0f:#Stock row\n\0").map(str.encode))
def test_any_bytes_that_are_no_deck_are_refused(data):
    with pytest.raises(UnreadableError):
        read_decks(DOUBLE, decode(data))


def test_read_deck_takes_exactly_one():
    layout = Layout.from_seed(CLASSIC, "1")
    text = " ".join(layout.names())
    assert read_deck(CLASSIC, text) == layout
    with pytest.raises(UnreadableError, match="holds 2 decks"):
        read_deck(CLASSIC, f"{text}\n{text}")
