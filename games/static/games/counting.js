// Losses that counting proves, whatever the order of the stock. The twin of the engine's
// `counting.py`, except that it counts the stock's cards without looking at them.
/** @import { Position } from "./rules.js" */
import { cardValue, KING, rowOf, triangle } from "./rules.js";

/**
 * @typedef {object} Shortage Pyramid cards of one value that have too few partners between them.
 * @property {number[]} places
 * @property {number} partners How many they have.
 * @property {number[]} useless The other partners: each covers these cards or lies under them.
 */

/** Only a take changes the answer, and positions share `taken` until one. @type {WeakMap<number[], Shortage | null>} */
const known = new WeakMap();

/** The one of fewest cards, and then of the lowest value. @param {Position} position */
export function findShortage(position) {
  if (!known.has(position.taken)) known.set(position.taken, count(position));
  return known.get(position.taken) ?? null;
}

/** @param {Position} position */
function count(position) {
  const { deck, size, taken } = position;
  /** @param {number[]} indexes @param {number} value */
  const worth = (indexes, value) => indexes.filter((at) => cardValue(deck[at] ?? "") === value);
  const held = [...Array(size).keys()].filter((place) => position.holds(place));
  /** @type {Shortage | null} */
  let least = null;
  for (let value = 1; value < KING; value++) {
    const partners = worth(held, KING - value);
    const inTalon = deck.length / KING - partners.length - worth(taken, KING - value).length;
    const found = shortageAmong(worth(held, value), partners, inTalon);
    if (found && (!least || found.places.length < least.places.length)) least = found;
  }
  return least;
}

/** @param {number[]} cards @param {number[]} inPyramid @param {number} inTalon @returns {Shortage | null} */
function shortageAmong(cards, inPyramid, inTalon) {
  for (let size = inTalon + 1; size <= cards.length; size++) {
    for (const places of combinations(cards, size)) {
      const useless = inPyramid.filter((other) => places.every((at) => inTheWay(at, other)));
      const partners = inPyramid.length - useless.length + inTalon;
      if (partners < size) return { places, partners, useless };
    }
  }
  return null;
}

/** Whether one of two places covers the other, directly or not. @param {number} a @param {number} b */
function inTheWay(a, b) {
  const [upper, lower] = a < b ? [a, b] : [b, a];
  const across = lower - triangle(rowOf(lower)) - (upper - triangle(rowOf(upper)));
  return across >= 0 && across <= rowOf(lower) - rowOf(upper);
}

/** @param {number[]} items @param {number} size @returns {number[][]} */
function combinations(items, size) {
  if (size === 0) return [[]];
  return items.flatMap((item, at) =>
    combinations(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]),
  );
}
