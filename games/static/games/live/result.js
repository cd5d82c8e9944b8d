// The notice at the end of a game.
/** @import { Position } from "../rules.js" */
/** @import { Result } from "./session.js" */
import { find } from "../../site/js/dom.js";
import { gettext, interpolate, ngettext } from "../../site/js/i18n.js";
import { fetchFragment, pause } from "../../site/js/retrying.js";
import { formatDuration } from "../../site/js/time.js";
import { part, setText } from "../dom.js";

/** @type {Record<string, string>} */
const TITLES = {
  won: gettext("Pyramid cleared!"),
  resigned: gettext("You gave up"),
  expired: gettext("Time is up"),
};

/** @param {Result} result */
export function endingInWords({ status, timed, time_ms, move_count: count }) {
  if (status === "resigned") return gettext("You gave up.");
  if (status !== "won") return gettext("Time is up.");
  if (!timed) return gettext("Pyramid cleared.");
  const sentence = ngettext(
    "Pyramid cleared in %(time)s and %(count)s move.",
    "Pyramid cleared in %(time)s and %(count)s moves.",
    count,
  );
  return interpolate(sentence, { time: formatDuration(time_ms ?? 0), count });
}

/** @param {HTMLElement} page @param {boolean} shown */
export function toggleResult(page, shown) {
  part(page, "result").hidden = !shown;
  part(page, "show-result").hidden = shown;
  if (!document.querySelector("dialog[open]")) {
    part(page, shown ? "result-title" : "show-result").focus({ preventScroll: true });
  }
}

/** Open a page's result panel. @param {HTMLElement} page @param {Result} result */
export function openResult(page, { status, late }) {
  if (late) {
    const notice = document.createElement("p");
    Object.assign(notice, { className: "notice warning small", textContent: late });
    part(page, "result-title").after(notice);
  }
  for (const each of page.querySelectorAll("[data-in-play]")) each.remove();
  part(page, "result").dataset.outcome = status;
  toggleResult(page, true);
}

/** @param {HTMLElement} page @param {Result} result @param {Position} position */
export function showFigures(page, result, position) {
  const time =
    result.time_ms === null ? part(page, "clock").textContent : formatDuration(result.time_ms, 1);
  setText(part(page, "result-title"), TITLES[result.status]);
  setText(part(page, "result-time"), (result.timed && time) || "\u2013");
  setText(part(page, "result-moves"), String(result.move_count));
  setText(part(page, "result-cleared"), `${position.cleared}/${position.size}`);
}

/** @param {HTMLElement} page @param {string} gameId @param {Result} result @param {Position} position */
export async function showResult(page, gameId, result, position) {
  showFigures(page, result, position);
  for (const step of page.querySelectorAll("[data-game-route]")) {
    const address = `/games/${gameId}/${step.getAttribute("data-game-route")}/`;
    step.setAttribute(step instanceof HTMLFormElement ? "action" : "href", address);
    if (result.move_count === 0) step.remove();
  }
  openResult(page, result);
  for (let wait = await showSummary(page, gameId); wait; wait = await showSummary(page, gameId)) {
    await pause(wait);
  }
}

/**
 * The verdict, the medal and what the boards make of it; and the steps that are open by now.
 * @param {HTMLElement} page @param {string} gameId
 * @returns {Promise<number>} The milliseconds until the deal is public, if that is still to come.
 */
export async function showSummary(page, gameId) {
  const holder = part(page, "summary");
  const summary = await fetchFragment(`/games/${gameId}/summary/`, { sayAfter: holder });
  if (!summary) return 0;
  const { deal, publicInMs } = find("[data-deal]", HTMLElement, summary).dataset;
  holder.replaceChildren(summary);
  for (const step of page.querySelectorAll("[data-when]")) {
    step.toggleAttribute("hidden", step.getAttribute("data-when") !== deal);
  }
  return Number(publicInMs) || 0;
}
