// What a tournament's page says of where it has got to.
/** @import { Tournament } from "./feed.js" */

import { gettext, interpolate, ngettext, sentences } from "../site/js/i18n.js";
import { formatDuration, formatLocal, serverNow } from "../site/js/time.js";

const COUNTED_DOWN_MS = 60 * 60_000;

/** @param {Tournament} cup */
export function stageInWords({ phase, round, rounds }) {
  if (phase === "lobby") return gettext("Tournament");
  if (phase === "finished") return gettext("Final standings");
  const text =
    phase === "break"
      ? gettext("After round %(round)s of %(rounds)s")
      : gettext("Round %(round)s of %(rounds)s");
  return interpolate(text, { round, rounds });
}

/** @param {number} gained Places, or minus those lost. */
export function moveInWords(gained) {
  const count = Math.abs(gained);
  const text =
    gained > 0
      ? ngettext("Up %(count)s place", "Up %(count)s places", count)
      : ngettext("Down %(count)s place", "Down %(count)s places", count);
  return interpolate(text, { count });
}

/** Why one who is not in it cannot join, if so. @param {Tournament} cup @param {number} most */
export function obstacleToJoining({ removed, round, rounds, standings, me }, most) {
  if (removed) return gettext("The organiser removed you. You can stay and watch.");
  if (round >= rounds) return gettext("The last round has begun, so nobody else can join.");
  if (me === null && standings.length >= most)
    return gettext("It is full. You can stay and watch.");
  return "";
}

/** A heading, and a line under it. @param {Tournament} cup @param {number} most */
export function headings(cup, most) {
  const [title, status] = whatIsNext(cup);
  const advice = cup.entered
    ? gettext("You are in. Keep this page open, and the cards will come.")
    : obstacleToJoining(cup, most);
  return [title, sentences(status, advice)];
}

/** @param {Tournament} cup @returns {[string, string]} */
function whatIsNext(cup) {
  const { phase, next_round_at, organising, organiser, entrants } = cup;
  const number = cup.round + 1;
  const isTooFew = phase === "lobby" && entrants.length < 2;
  const needed = isTooFew ? gettext("It needs two entrants.") : "";
  const leftMs = next_round_at ? Date.parse(next_round_at) - serverNow() : 0;
  if (next_round_at && leftMs > COUNTED_DOWN_MS) {
    const time = formatLocal(new Date(next_round_at), "datetime");
    return [interpolate(gettext("Starts %(time)s"), { time }), needed];
  }
  if (next_round_at && (leftMs > 0 || !isTooFew)) {
    const time = formatDuration(Math.ceil(leftMs / 1000) * 1000);
    const title = interpolate(gettext("Round %(number)s in %(time)s"), { number, time });
    if (isTooFew || phase !== "lobby") return [title, needed];
    const start = formatLocal(new Date(next_round_at), "time");
    return [title, interpolate(gettext("It starts at %(time)s."), { time: start })];
  }
  if (phase === "lobby" && !organising && !cup.entered && organiser) {
    const title = interpolate(gettext("%(name)s invites you to play"), { name: organiser });
    return [title, cup.plan];
  }
  if (isTooFew) return [gettext("Waiting for entrants"), needed];
  const title = interpolate(gettext("Round %(number)s is next"), { number });
  if (organising) return [title, gettext("It begins when you start it.")];
  if (cup.unattended)
    return [title, gettext("The organiser is away, so any entrant may start it.")];
  return [title, gettext("It begins when the organiser starts it.")];
}
