// Cards, places and moves in words, for labels, captions and the screen reader.
/** @import { Place, Position } from "../rules.js" */
import { gettext, interpolate, locale, ngettext, pgettext, sentences } from "../../site/js/i18n.js";
import { cardValue, KING, placesOf, rowOf, triangle } from "../rules.js";

/** @type {Record<string, string>} */
const RANK_NAMES = {
  A: pgettext("card rank", "Ace"),
  T: "10",
  J: pgettext("card rank", "Jack"),
  Q: pgettext("card rank", "Queen"),
  K: pgettext("card rank", "King"),
};
/** @type {Record<string, string>} */
const CARDS_BY_SUIT = {
  c: gettext("%(rank)s of clubs"),
  d: gettext("%(rank)s of diamonds"),
  h: gettext("%(rank)s of hearts"),
  s: gettext("%(rank)s of spades"),
};
/** @type {Record<string, string>} */
const CARDS_BY_PILE = {
  w: gettext("%(card)s on the waste"),
  s: gettext("%(card)s on the stock"),
};
/** @type {Record<string, string>} */
const INSTRUCTIONS = {
  d: gettext("Draw a card"),
  r: gettext("Redeal"),
  u: gettext("Undo"),
  x: gettext("Rewind to the deal"),
};

/** @type {Partial<Record<"long" | "narrow", Intl.ListFormat>>} */
const lists = {};

/** @param {string[]} items @param {"long" | "narrow"} [style] */
function listed(items, style = "long") {
  lists[style] ??= new Intl.ListFormat(locale, { style });
  return lists[style].format(items);
}

/** A page's first use of `Intl` is slow, so it is best made while the cards are on their way. */
export const prepareWords = () => listed([]);

/** @param {string} card Or only its rank. */
export const rankName = (card) => RANK_NAMES[card[0]] ?? card[0];

/** @param {string | null} card */
export const cardName = (card) =>
  card
    ? interpolate(CARDS_BY_SUIT[card[1]], { rank: rankName(card) })
    : gettext("a card not yet turned up");

/** @param {Position} position */
export const passLine = ({ pass, variant: { passes } }) =>
  interpolate(gettext("Pass %(pass)s of %(passes)s"), { pass, passes });

/** @param {Position} position @param {Place} place */
export function placeLabel(position, place) {
  if (typeof place !== "number") {
    const label = place === "w" ? gettext("Waste: %(card)s") : gettext("Stock: %(card)s");
    return interpolate(label, { card: cardName(position.cardAt(place)) });
  }
  const row = rowOf(place);
  const label =
    position.freeIndex(place) === null
      ? gettext("%(card)s, row %(row)s, card %(column)s, covered")
      : gettext("%(card)s, row %(row)s, card %(column)s");
  const card = cardName(position.deck[place]);
  return interpolate(label, { card, row: row + 1, column: place - triangle(row) + 1 });
}

/** @param {Position} position */
export function stockLabel({ stockMove, stockSize, variant, pass }) {
  if (stockMove === "r") {
    const count = variant.passes - pass;
    const label = ngettext("Redeal, %(count)s left", "Redeal, %(count)s left", count);
    return interpolate(label, { count });
  }
  if (!stockSize) return gettext("The stock is empty, with no redeal");
  const label = ngettext(
    "Draw, %(count)s card in the stock",
    "Draw, %(count)s cards in the stock",
    stockSize,
  );
  return interpolate(label, { count: stockSize });
}

/**
 * A sentence with its `%(cards)s` filled by the cards at these places.
 * @param {string} sentence @param {Position} position @param {Place[]} places
 */
export function naming(sentence, position, places) {
  const names = places.map((place) => {
    const card = cardName(position.cardAt(place));
    return typeof place === "number" ? card : interpolate(CARDS_BY_PILE[place], { card });
  });
  return interpolate(sentence, { cards: listed(names) });
}

/** A move as an instruction. @param {Position} position Before it. @param {string} move */
export function moveInWords(position, move) {
  return INSTRUCTIONS[move] ?? naming(gettext("Take %(cards)s"), position, placesOf(move));
}

/** @param {Position} position */
export function freeCardsInWords(position) {
  const places = position.freePlaces();
  if (!places.length) return gettext("Free: nothing.");
  const sentence = ngettext("Free: %(cards)s.", "Free: %(cards)s.", places.length);
  return naming(sentence, position, places);
}

/** @param {Position} position @param {number} row */
function rowInWords(position, row) {
  const places = Array.from({ length: row + 1 }, (_, column) => triangle(row) + column);
  if (!places.some((place) => position.holds(place))) return "";
  const ranks = places.map((place) =>
    position.holds(place) ? rankName(position.deck[place] ?? "?") : pgettext("in a row", "gap"),
  );
  return interpolate(gettext("Row %(row)s: %(ranks)s."), {
    row: row + 1,
    ranks: listed(ranks, "narrow"),
  });
}

/** @param {Position} position */
export function pyramidInWords(position) {
  const rows = Array.from({ length: position.variant.rows }, (_, row) => rowInWords(position, row));
  return sentences(...rows, `${passLine(position)}.`, `${stockLabel(position)}.`);
}

/**
 * What a move did, and which cards it brought into play. Those still unseen are left out.
 * @param {Position} before @param {string} move @param {Position} after
 */
export function outcomeInWords(before, move, after) {
  if (move === "x") return sentences(gettext("Back at the deal."), freeCardsInWords(after));
  if (move === "u") return sentences(gettext("Move taken back."), freeCardsInWords(after));
  const fresh = after
    .freePlaces()
    .filter((place) => after.cardAt(place) && after.freeIndex(place) !== before.freeIndex(place));
  if (move === "d") {
    const turnedUp = fresh.flatMap((place) => after.freeIndex(place) ?? []);
    const emptied = after.stockSize ? "" : gettext("The stock is empty.");
    return sentences(revealedInWords(after, turnedUp), emptied);
  }
  const nowFree = ngettext("Now free: %(cards)s.", "Now free: %(cards)s.", fresh.length);
  const freed = fresh.length && !after.won ? naming(nowFree, after, fresh) : "";
  if (move === "r") return sentences(gettext("Redealt."), `${passLine(after)}.`, freed);
  return sentences(naming(gettext("Took %(cards)s."), before, placesOf(move)), freed);
}

/** Those of these cards that now top a pile. @param {Position} position @param {number[]} indexes */
export function revealedInWords(position, indexes) {
  /** @param {"w" | "s"} place @param {string} sentence */
  const say = (place, sentence) =>
    indexes.includes(position.freeIndex(place) ?? -1)
      ? interpolate(sentence, { card: cardName(position.cardAt(place)) })
      : "";
  return sentences(
    say("w", gettext("Drew %(card)s.")),
    say("s", gettext("On the stock: %(card)s.")),
  );
}

/** Why two cards do not pair. @param {string} first @param {string} second */
export function mismatchInWords(first, second) {
  return interpolate(gettext("%(first)s and %(second)s make %(total)s, not %(needed)s."), {
    first: rankName(first),
    second: rankName(second),
    total: cardValue(first) + cardValue(second),
    needed: KING,
  });
}
