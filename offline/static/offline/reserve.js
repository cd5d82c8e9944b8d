// The deals that this device holds, for each variant that it has played offline.
import { recall, remember } from "../games/dom.js";
import { ApiError, api } from "../site/js/api.js";
import { RESERVE_KEY } from "./keep.js";

/**
 * @typedef {object} Deal As `GET offline/deals/VARIANT` gives it. A random one has only its deck.
 * @property {string[]} deck
 * @property {number} [fewest_moves]
 * @property {boolean} [optimal]
 * @property {string} [difficulty]
 * @property {number} [gold]
 * @property {number} [silver]
 *
 * @typedef {object} Reserve
 * @property {Deal[]} fresh
 * @property {Deal[]} played The latest, oldest first, for when no fresh one is left.
 * @property {number} next Where the server's sequence goes on.
 * @property {number} size How many fresh ones it began with.
 */

/** @param {any} stored */
const isReserve = (stored) =>
  Array.isArray(stored?.fresh) && Array.isArray(stored.played) && Number.isInteger(stored.next);

/** @returns {Record<string, Reserve>} */
export const reserves = () =>
  Object.fromEntries(Object.entries(recall(RESERVE_KEY) ?? {}).filter(([, one]) => isReserve(one)));

/** @param {string} variant @param {Reserve} reserve */
const store = (variant, reserve) => remember(RESERVE_KEY, { ...reserves(), [variant]: reserve });

/**
 * A fresh deal, of this difficulty if one is held; failing that, the one played longest ago.
 * @param {string} variant @param {Deal[]} first The start of the sequence. @param {string} [difficulty]
 */
export function takeDeal(variant, first, difficulty) {
  const size = first.length;
  const reserve = reserves()[variant] ?? { fresh: [...first], played: [], next: size, size };
  const { fresh, played } = reserve;
  const repeated = fresh.length === 0;
  const suits = repeated ? 0 : fresh.findIndex((deal) => deal.difficulty === difficulty);
  const [deal = first[0]] = (repeated ? played : fresh).splice(Math.max(suits, 0), 1);
  store(variant, { ...reserve, played: [...played, deal].slice(-size) });
  return { deal, repeated };
}

/** Replace what has been played. If the site is away, a later page will. */
export async function refill() {
  for (const [variant, { fresh, next, size }] of Object.entries(reserves())) {
    if (fresh.length >= size) continue;
    try {
      const more = await api(`offline/deals/${variant}?start=${next}&held=${fresh.length}`);
      // Another tab may have dealt or refilled meanwhile.
      const now = reserves()[variant];
      if (!more || now?.next !== next) continue;
      store(variant, { ...now, fresh: [...now.fresh, ...more.deals], next: more.next });
    } catch (error) {
      if (error instanceof ApiError) return;
      throw error;
    }
  }
}
