// Moves that the server has not acknowledged, kept across a reload, and what is said of late ones.
import { gettext, interpolate, ngettext } from "../../site/js/i18n.js";
import { recall, remember } from "../dom.js";

/** @typedef {{ log: string[], won: boolean }} Unsent The whole log as it was played here. */

/** @param {string} gameId @returns {Unsent} */
export function recallUnsent(gameId) {
  const stored = recall(`unsent.${gameId}`);
  // Release 0.1.0 stored the log alone.
  const log = Array.isArray(stored) ? stored : stored?.log;
  return { log: Array.isArray(log) ? log.map(String) : [], won: stored?.won === true };
}

/** @param {string} gameId @param {Unsent | null} unsent */
export const rememberUnsent = (gameId, unsent) => remember(`unsent.${gameId}`, unsent);

/**
 * For a game that is over; empty if every move reached it.
 * @param {Unsent} unsent @param {number} logLength The server's.
 */
export function lateInWords({ log, won }, logLength) {
  const count = log.length - logLength;
  if (count <= 0) return "";
  if (won) return gettext("Your winning move came too late: the game was over before it arrived.");
  const sentence = ngettext(
    "Your last move came too late: the game was over before it arrived.",
    "Your last %(count)s moves came too late: the game was over before they arrived.",
    count,
  );
  return interpolate(sentence, { count });
}
