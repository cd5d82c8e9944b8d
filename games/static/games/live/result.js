// The notice at the end of a game, and the fragments of the page that the server writes.
/** @import { Position } from "../rules.js" */
/** @import { Result } from "./session.js" */
import { formatDuration } from "../../site/js/time.js";
import { part, setText } from "../dom.js";

/** @type {Record<string, string>} */
const TITLES = { won: "Pyramid cleared!", resigned: "You gave up", expired: "Time is up" };
/** Why a clear is not on the board. @type {Record<string, string>} */
const UNRANKED = {
  held: "This clear was faster than a person can usually play, so it is held off the board until an admin approves it.",
  assisted: "You took a hint, so this attempt is assisted and not ranked.",
  retry: "This was a retry. Only your first attempt is ranked.",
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
  const won = result.status === "won";
  const time =
    result.time_ms === null ? part(page, "clock").textContent : formatDuration(result.time_ms, 1);
  setText(part(page, "result-title"), TITLES[result.status]);
  setText(part(page, "result-time"), time ?? "");
  setText(part(page, "result-moves"), String(result.move_count));
  setText(part(page, "result-cleared"), `${position.cleared}/${position.size}`);
  const standing = part(page, "result-standing");
  setText(standing, (won && UNRANKED[result.standing]) || "");
  standing.hidden = !standing.textContent;
  for (const step of page.querySelectorAll("[data-game-route]")) {
    const address = `/games/${gameId}/${step.getAttribute("data-game-route")}/`;
    step.setAttribute(step instanceof HTMLFormElement ? "action" : "href", address);
    step.toggleAttribute("hidden", result.move_count === 0);
  }
  part(page, "result").dataset.outcome = result.status;
  toggleResult(page, true);
  await showSummary(page, gameId);
}

/** The medal, rank and streak, which the boards know. @param {HTMLElement} page @param {string} gameId */
export async function showSummary(page, gameId) {
  const summary = await fetchFragment(`/games/${gameId}/summary/`);
  if (summary) part(page, "summary").replaceChildren(summary);
}
