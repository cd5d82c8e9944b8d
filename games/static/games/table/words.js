// Cards, places and moves in words, for labels, captions and the screen reader.
/** @import { Place, Position } from "../rules.js" */
import { cardValue, KING, placesOf, rowOf, triangle } from "../rules.js";

/** @type {Record<string, string>} */
const NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const LIST = new Intl.ListFormat("en-GB");

/** @param {string} card Or only its rank. */
export const rankName = (card) => NAMES[card[0]] ?? card[0];

/** @param {string | null} card */
export const cardName = (card) =>
  card ? `${rankName(card)} of ${SUITS[card[1]]}` : "a card not yet turned up";

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Position} position */
export const passLine = ({ pass, variant }) => `Pass ${pass} of ${variant.passes}`;

/** @param {Position} position @param {Place} place */
export function placeLabel(position, place) {
  if (typeof place !== "number") {
    return `${place === "w" ? "Waste" : "Stock"}: ${cardName(position.cardAt(place))}`;
  }
  const row = rowOf(place);
  const where = `row ${row + 1}, card ${place - triangle(row) + 1}`;
  const covered = position.freeIndex(place) === null ? ", covered" : "";
  return `${cardName(position.deck[place])}, ${where}${covered}`;
}

/** @param {Position} position */
export function stockLabel(position) {
  if (position.stockMove === "r") {
    return `Redeal, ${position.variant.passes - position.pass} left`;
  }
  return position.stockSize
    ? `Draw, ${counted(position.stockSize, "card")} in the stock`
    : "The stock is empty, with no redeal";
}

/** @param {Position} position @param {Place[]} places */
function namesAt(position, places) {
  /** @type {Record<string, string>} */
  const where = { w: " on the waste", s: " on the stock" };
  return LIST.format(
    places.map((place) => cardName(position.cardAt(place)) + (where[place] ?? "")),
  );
}

/** A move as an instruction. @param {Position} position Before it. @param {string} move */
export function moveInWords(position, move) {
  /** @type {Record<string, string>} */
  const actions = { d: "Draw a card", r: "Redeal", u: "Undo", x: "Rewind to the deal" };
  return actions[move] ?? `Take ${namesAt(position, placesOf(move))}`;
}

/** @param {Position} position */
export function freeCardsInWords(position) {
  return `Free: ${namesAt(position, position.freePlaces()) || "nothing"}.`;
}

/** @param {Position} position */
export function pyramidInWords(position) {
  const rows = Array.from({ length: position.variant.rows }, (_, row) => {
    const places = Array.from({ length: row + 1 }, (_, column) => triangle(row) + column);
    const ranks = places.map((place) =>
      position.holds(place) ? rankName(position.deck[place] ?? "?") : "gap",
    );
    return places.some((place) => position.holds(place))
      ? `Row ${row + 1}: ${ranks.join(", ")}.`
      : "";
  });
  return `${rows.join(" ").trim()} ${passLine(position)}. ${stockLabel(position)}.`;
}

/**
 * What a move did, and which cards it brought into play. Those still unseen are left out.
 * @param {Position} before @param {string} move @param {Position} after
 */
export function outcomeInWords(before, move, after) {
  if (move === "x") return `Back at the deal. ${freeCardsInWords(after)}`;
  if (move === "u") return `Move taken back. ${freeCardsInWords(after)}`;
  const fresh = after
    .freePlaces()
    .filter((place) => after.cardAt(place) && after.freeIndex(place) !== before.freeIndex(place));
  const freed = fresh.length && !after.won ? ` Now free: ${namesAt(after, fresh)}.` : "";
  if (move === "r") return `Redealt. ${passLine(after)}.${freed}`;
  if (move !== "d") return `Took ${namesAt(before, placesOf(move))}.${freed}`;
  const turnedUp = fresh.flatMap((place) => after.freeIndex(place) ?? []);
  return `${revealedInWords(after, turnedUp)}${after.stockSize ? "" : " The stock is empty."}`.trim();
}

/** Those of these cards that now top a pile. @param {Position} position @param {number[]} indexes */
export function revealedInWords(position, indexes) {
  /** @param {"w" | "s"} place @param {string} lead */
  const say = (place, lead) =>
    indexes.includes(position.freeIndex(place) ?? -1)
      ? `${lead} ${cardName(position.cardAt(place))}.`
      : "";
  return `${say("w", "Drew")} ${say("s", "On the stock:")}`.trim();
}

/** Why two cards do not pair. @param {string} first @param {string} second */
export function mismatchInWords(first, second) {
  const total = cardValue(first) + cardValue(second);
  return `${rankName(first)} and ${rankName(second)} make ${total}, not ${KING}.`;
}
