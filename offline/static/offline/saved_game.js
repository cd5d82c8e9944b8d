// The one game of each variant that this device remembers.
/** @import { Deal } from "./reserve.js" */
import { recall, remember } from "../games/dom.js";
import { Playthrough } from "../games/rules.js";

/**
 * @typedef {object} SavedGame
 * @property {number} id It tells a restart in another tab from this game.
 * @property {Deal} deal
 * @property {boolean} repeated It was dealt for want of a fresh deal.
 * @property {string[]} moves
 * @property {string} status
 * @property {number} elapsedMs
 */

/** @param {string} variant */
const keyOf = (variant) => `offline.game.${variant}`;

/** @param {Deal} deal @returns {SavedGame} */
export const newGame = (deal, repeated = false) => ({
  id: Math.random(),
  deal,
  repeated,
  moves: [],
  status: "active",
  elapsedMs: 0,
});

/** Null too for one that cannot be replayed. @param {string} variant @returns {SavedGame | null} */
export function savedGame(variant) {
  const game = recall(keyOf(variant));
  try {
    positionOf(variant, game);
    return game;
  } catch {
    return null;
  }
}

/** @param {string} variant @param {SavedGame} game @returns {boolean} Whether storage took it. */
export function saveGame(variant, game) {
  remember(keyOf(variant), game);
  return JSON.stringify(recall(keyOf(variant))) === JSON.stringify(game);
}

/** Where an unfinished game with a move in it stands. @param {string} variant */
export function positionUnderWay(variant) {
  const game = savedGame(variant);
  return game?.status === "active" && game.moves.length ? positionOf(variant, game) : null;
}

/** @param {string} variant @param {SavedGame} game */
const positionOf = (variant, { deal, moves }) =>
  Playthrough.replay(variant, deal.deck, moves).position;
