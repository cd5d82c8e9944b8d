// The notice at the end of a game, and the fragments of the page that the server writes.
/** @import { Position } from "../rules.js" */
/** @import { Result } from "./session.js" */
import { gettext } from "../../site/js/i18n.js";
import { formatDuration } from "../../site/js/time.js";
import { part, setText } from "../dom.js";

/** @type {Record<string, string>} */
const TITLES = {
  won: gettext("Pyramid cleared!"),
  resigned: gettext("You gave up"),
  expired: gettext("Time is up"),
};

/** A piece of this site's HTML, or null if it cannot be had. @param {string} address */
export async function fetchFragment(address) {
  try {
    const response = await fetch(address);
    if (!response.ok) return null;
    const template = document.createElement("template");
    template.innerHTML = await response.text();
    return template.content;
  } catch {
    return null;
  }
}

/** @param {HTMLElement} page @param {boolean} shown */
export function toggleResult(page, shown) {
  part(page, "result").hidden = !shown;
  part(page, "show-result").hidden = shown;
  if (!document.querySelector("dialog[open]")) {
    part(page, shown ? "result-title" : "show-result").focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} page @param {string} gameId @param {Result} result @param {Position} position */
export async function showResult(page, gameId, result, position) {
  const time =
    result.time_ms === null ? part(page, "clock").textContent : formatDuration(result.time_ms, 1);
  setText(part(page, "result-title"), TITLES[result.status]);
  setText(part(page, "result-time"), (result.timed && time) || "\u2013");
  setText(part(page, "result-moves"), String(result.move_count));
  setText(part(page, "result-cleared"), `${position.cleared}/${position.size}`);
  for (const step of page.querySelectorAll("[data-game-route]")) {
    const address = `/games/${gameId}/${step.getAttribute("data-game-route")}/`;
    step.setAttribute(step instanceof HTMLFormElement ? "action" : "href", address);
    step.toggleAttribute("hidden", result.move_count === 0);
  }
  part(page, "result").dataset.outcome = result.status;
  toggleResult(page, true);
  await showSummary(page, gameId);
}

/** The verdict, the medal, and what the boards make of it. @param {HTMLElement} page @param {string} gameId */
export async function showSummary(page, gameId) {
  const summary = await fetchFragment(`/games/${gameId}/summary/`);
  if (summary) part(page, "summary").replaceChildren(summary);
}
