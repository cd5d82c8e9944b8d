import pickle

import pytest
from django.utils import translation

from pyramid_engine.decktext import read_decks
from pyramid_engine.errors import EngineError, UnreadableError
from pyramid_engine.layout import Layout
from pyramid_engine.records import Record, read_records
from pyramid_engine.variants import CLASSIC, DOUBLE, VARIANTS
from pyramid_web.engine_errors import error_message
from pyramid_web.middleware import as_refusal
from pyramid_web.words import variant_name

DECK = Layout.from_seed(CLASSIC, "1")
TEXT = " ".join(DECK.names())


@pytest.fixture
def _bracketed(monkeypatch):
    """A language that puts each message in brackets, and its count after a plural."""
    monkeypatch.setattr(translation, "gettext", lambda message: f"[{message}]")
    monkeypatch.setattr(translation, "pgettext", lambda context, message: f"[{context}: {message}]")
    monkeypatch.setattr(translation, "ngettext", lambda _, plural, count: f"[{plural}]{count}")


def error_of(read, *args):
    with pytest.raises(EngineError) as caught:
        read(*args)
    return caught.value


@pytest.mark.usefixtures("_bracketed")
@pytest.mark.parametrize(
    ("error", "english", "translated"),
    [
        (
            error_of(Record(DECK, ("d", "0")).replay),
            "There is no free card at 0.",
            "[There is no free card at 0.]",
        ),
        (
            error_of(read_records, '\n{"variant": "%s"}'),
            "Line 2: '%s' is not a variant: choose classic, double, single, open.",
            "[Line 2: ['%s' is not a variant: choose classic, double, single, open.]]",
        ),
        (
            error_of(read_decks, DOUBLE, TEXT),
            "Double Pyramid needs 104 cards, and this deck has 52. "
            "Missing: Ac 2c 3c 4c 5c 6c 7c 8c and 44 more. "
            "These cards would do for Pyramid (classic).",
            "[[variant: Double Pyramid] needs 104 cards, and this deck has 52.]104 "
            "[Missing: Ac 2c 3c 4c 5c 6c 7c 8c and 44 more.]44 "
            "[These cards would do for [variant: Pyramid] (classic).]",
        ),
        (
            error_of(read_decks, CLASSIC, f"{TEXT}\nAgain\n{TEXT.replace('Ac', 'Ad')}"),
            "Deck 2, from line 3: A card is repeated in place of another. "
            "Missing: Ac. Too many: Ad.",
            "[Deck 2, from line 3: [A card is repeated in place of another.] "
            "[Missing: Ac.] [Too many: Ad.]]",
        ),
        (UnreadableError("100% a caller's own."), "100% a caller's own.", "100% a caller's own."),
    ],
    ids=["move", "record", "variant", "decks", "plain"],
)
def test_an_error_is_english_in_python_and_translated_on_the_site(error, english, translated):
    assert str(error) == english
    assert error_message(error) == as_refusal(error).message == translated


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_an_error_names_a_variant_by_the_message_that_the_pages_use(variant):
    assert variant.name_message.id == variant_name(variant)


def test_an_error_keeps_its_values_on_the_way_from_a_solver_process():
    error = error_of(read_decks, DOUBLE, TEXT)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.sentences) == (str(error), error.sentences)
