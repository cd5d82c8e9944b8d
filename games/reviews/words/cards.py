"""Cards as whole noun phrases, for the placeholders of a review's sentences."""

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext, pgettext_lazy

from pyramid_engine.cards import parse_card
from pyramid_engine.review.whereabouts import LocatedCard

_NAMED_CARDS = {
    "Ac": gettext_lazy("the Ace of clubs"),
    "Ad": gettext_lazy("the Ace of diamonds"),
    "Ah": gettext_lazy("the Ace of hearts"),
    "As": gettext_lazy("the Ace of spades"),
    "Jc": gettext_lazy("the Jack of clubs"),
    "Jd": gettext_lazy("the Jack of diamonds"),
    "Jh": gettext_lazy("the Jack of hearts"),
    "Js": gettext_lazy("the Jack of spades"),
    "Qc": gettext_lazy("the Queen of clubs"),
    "Qd": gettext_lazy("the Queen of diamonds"),
    "Qh": gettext_lazy("the Queen of hearts"),
    "Qs": gettext_lazy("the Queen of spades"),
    "Kc": gettext_lazy("the King of clubs"),
    "Kd": gettext_lazy("the King of diamonds"),
    "Kh": gettext_lazy("the King of hearts"),
    "Ks": gettext_lazy("the King of spades"),
}
_NUMBERED_CARDS = {
    "c": gettext_lazy("the %(value)s of clubs"),
    "d": gettext_lazy("the %(value)s of diamonds"),
    "h": gettext_lazy("the %(value)s of hearts"),
    "s": gettext_lazy("the %(value)s of spades"),
}
_NAMED_RANKS = {
    1: pgettext_lazy("rank", "Ace"),
    11: pgettext_lazy("rank", "Jack"),
    12: pgettext_lazy("rank", "Queen"),
}
"""No King, since a review names only the ranks that need a partner."""
_PLACES = {
    1: gettext_lazy("%(card)s at the apex"),
    "waste_top": gettext_lazy("%(card)s on the waste"),
    "stock_top": gettext_lazy("%(card)s on the stock"),
    "waste": gettext_lazy("%(card)s in the waste"),
    "stock": gettext_lazy("%(card)s in the stock"),
}
_IN_A_ROW = {
    None: gettext_lazy("%(card)s in row %(row)s"),
    "left": gettext_lazy("%(card)s on the left in row %(row)s"),
    "right": gettext_lazy("%(card)s on the right in row %(row)s"),
}


def card_name(notation: str) -> str:
    if notation in _NAMED_CARDS:
        return str(_NAMED_CARDS[notation])
    card = parse_card(notation)
    return _NUMBERED_CARDS[card.suit] % {"value": card.value}


def card_and_place(located: LocatedCard) -> str:
    name, where = card_name(located["card"]), located["where"]
    if where in _PLACES:
        return _PLACES[where] % {"card": name}
    return _IN_A_ROW[located.get("side")] % {"card": name, "row": apnumber(where)}


def rank_name(value: int) -> str:
    return str(_NAMED_RANKS.get(value, value))


def cards_of_rank(count: int, value: int) -> str:
    """Such as "two 8s": figures for both would run together."""
    match value:
        case 1:
            phrase = ngettext("%(number)s Ace", "%(number)s Aces", count)
        case 11:
            phrase = ngettext("%(number)s Jack", "%(number)s Jacks", count)
        case 12:
            phrase = ngettext("%(number)s Queen", "%(number)s Queens", count)
        case _:
            # Translators: "two 8s". The number is spelt out, and the value is a figure.
            phrase = ngettext("%(number)s %(value)s", "%(number)s %(value)ss", count)
    return phrase % {"number": apnumber(count), "value": value}


def cards_and_rows(cards: list[LocatedCard]) -> str:
    """Pyramid cards of one rank, such as "the two 5s in rows three and four"."""
    named = cards_of_rank(len(cards), parse_card(cards[0]["card"]).value)
    *rows, last = (str(apnumber(row)) for row in sorted({each["where"] for each in cards}))
    if not rows:
        return gettext("the %(cards)s in row %(row)s") % {"cards": named, "row": last}
    return gettext("the %(cards)s in rows %(rows)s and %(last)s") % {
        "cards": named,
        "rows": pgettext("between the items of a list", ", ").join(rows),
        "last": last,
    }


def unseen_cards(count: int) -> str:
    return ngettext(
        "the %(count)s card not yet turned up", "the %(count)s cards not yet turned up", count
    ) % {"count": count}
