// What a player is told as the cards arrive: how to play, the first time, and a deadline that is near.
/** @import { Position } from "../rules.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Offers } from "./offers.js" */
import { gettext, interpolate, sentences } from "../../site/js/i18n.js";
import { formatLocal, serverNow } from "../../site/js/time.js";
import { recall, remember } from "../dom.js";

/** A game that begins with less than this left is told when it closes. */
const LATE_START_MS = 2 * 3_600_000;

/** @param {Notices} notices @param {Offers} offers @param {number | null} remainingMs */
export function warnOfClosing(notices, { closing_notice }, remainingMs) {
  if (!closing_notice || remainingMs === null || remainingMs >= LATE_START_MS) return;
  const closes = new Date(Math.round((serverNow() + remainingMs) / 60_000) * 60_000);
  notices.raise("closing", {
    text: interpolate(closing_notice, { time: formatLocal(closes, "time") }),
    buttons: [[gettext("Got it"), () => notices.lower("closing")]],
  });
}

/** @param {Notices} notices @param {Position} position */
export function offerTip(notices, { variant }) {
  if (recall("pointer-seen")) return;
  const text = sentences(
    gettext("Tap two uncovered cards that make 13 (A\u00a01, J\u00a011, Q\u00a012)."),
    gettext("Kings go alone."),
    variant.openStock
      ? gettext("The stock’s card pairs too. No pair? Tap Draw.")
      : gettext("No pair? Tap the stock."),
  );
  notices.raise("pointer", { text, buttons: [[gettext("Got it"), () => dismissTip(notices)]] });
}

/** @param {Notices} notices */
export function dismissTip(notices) {
  if (!recall("pointer-seen")) remember("pointer-seen", true);
  notices.lower("pointer");
}
