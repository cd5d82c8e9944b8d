// Where to go back to from a dead end. It goes by the log and the cards seen, so a reload loses nothing.
/** @import { Position } from "./rules.js" */
import { findShortage } from "./counting.js";
import { KING, Playthrough, placesOf } from "./rules.js";

/**
 * @typedef {object} WayBack
 * @property {number} undos
 * @property {string} take The King or pair that was at issue there.
 * @property {boolean} passedOver Whether the player drew or redealt instead of taking it.
 *
 * @typedef {(position: Position) => boolean} IsLost
 */

/** The deck indexes of a take, which name it wherever its cards lie. @param {Position} position @param {string} take */
const cardsOf = (position, take) =>
  placesOf(take)
    .flatMap((place) => position.freeIndex(place) ?? [])
    .sort();

/** The take that led from one position to the next, if one did. @param {Position} before @param {Position} after */
function takeBetween(before, after) {
  const gone = String(after.taken.slice(before.taken.length).sort());
  return before.takes().find((take) => String(cardsOf(before, take)) === gone);
}

/**
 * To the last position that counting does not prove lost; null if this is one, or the deal is not.
 * @param {Playthrough} playthrough @returns {WayBack | null}
 */
export function beforeShortage({ history }) {
  const lostAt = history.findIndex((position) => findShortage(position));
  const take = lostAt > 0 && takeBetween(history[lostAt - 1], history[lostAt]);
  return take ? { undos: history.length - lostAt, take, passedOver: false } : null;
}

/**
 * From a dead end, to the last position with another sensible option. A choice that the player has
 * come back to before is passed by, so that each time leads somewhere new.
 * @param {Playthrough} playthrough @param {IsLost} [isLost] Rules out options known to lose.
 * @returns {WayBack | null}
 */
export function lastChoice(playthrough, isLost = () => false) {
  const { history, position: end } = playthrough;
  const seenAgain = takesComeBackTo(playthrough);
  for (let at = history.length - 2; at >= 0; at--) {
    const here = history[at];
    const played = takeBetween(here, history[at + 1]);
    /** @param {string | null} move */
    const isOpen = (move) => {
      const next = move && here.after(move);
      return Boolean(next && !isLost(next));
    };
    const atIssue = played
      ? [played].filter((pair) => alternativesTo(pair, here, end).some(isOpen))
      : here.takes().filter((take) => isOpen(take) && wasMissed(take, here, history[at - 1]));
    const take = atIssue.find((each) => !seenAgain.has(String(cardsOf(here, each))));
    if (take) return { undos: history.length - 1 - at, take, passedOver: !played };
  }
  return null;
}

/**
 * Another partner for one of the cards; or keeping them, if one would pair with a card that is left
 * stranded. A King has none, and a pair of other cards is still there afterwards.
 * @param {string} take @param {Position} here @param {Position} end
 */
function alternativesTo(take, here, end) {
  const places = placesOf(take);
  const rivals = here
    .takes()
    .filter((other) => other !== take && placesOf(other).some((place) => places.includes(place)));
  const wanted = end
    .freePlaces()
    .filter((place) => typeof place === "number")
    .map((place) => KING - end.valueAt(place));
  const wasNeeded = places.some((place) => wanted.includes(here.valueAt(place)));
  return wasNeeded ? [...rivals, here.stockMove] : rivals;
}

/**
 * Whether drawing past a take gave something up. One that waits in the pyramid counts where it was
 * first drawn past, and one from the piles alone only if it leads to another.
 * @param {string} take @param {Position} here @param {Position | undefined} before
 */
function wasMissed(take, here, before) {
  const inPyramid = placesOf(take).map((place) => typeof place === "number");
  if (!inPyramid.includes(false)) return before?.taken !== here.taken;
  return inPyramid.includes(true) || Boolean(here.after(take)?.takes().length);
}

/** The takes on offer wherever undoing from a dead end has stopped, since the last rewind. @param {Playthrough} playthrough */
function takesComeBackTo({ log, position: { variant, deck } }) {
  const moves = log.slice(log.lastIndexOf("x") + 1);
  const again = new Playthrough(variant.key, deck);
  /** @type {Set<string>} */
  const takes = new Set();
  let retreating = false;
  moves.slice(0, moves.lastIndexOf("u") + 1).forEach((move, at) => {
    if (move === "u" && moves[at - 1] !== "u") retreating = again.position.deadEnd;
    again.play(move);
    if (!retreating || move !== "u" || moves[at + 1] === "u") return;
    for (const take of again.position.takes()) takes.add(String(cardsOf(again.position, take)));
  });
  return takes;
}
