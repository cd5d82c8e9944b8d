// Which release this page is of, and leaving it once the server has moved on to another.
import { fetchRetrying, onAnswers } from "./retrying.js";

const RELEASE = /\bv-[0-9a-f]{10}\b/;
const ASK_AT = "/release";
const RELOADED_KEY = "pyramid.reloaded-for";

/** Null where the sources are served as they are. */
export const pageRelease = import.meta.url.match(RELEASE)?.[0] ?? null;

/** Whether this is a page that browsers keep for when there is no signal. */
export const isKept = () => Boolean(document.querySelector("meta[name=kept]"));

let hasTyped = false;

/** Null if the site does not answer. */
export async function serverRelease() {
  const { ok, text } = await fetchRetrying(ASK_AT, { tries: 1 });
  return ok && text === text.match(RELEASE)?.[0] ? text : null;
}

/** A game loses nothing by a reload. What was typed would, and so would the answer to a form. */
const wouldLose = () => hasTyped || document.querySelector("html[data-posted], form[aria-busy]");

function arrivedBy() {
  const [load] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (load)?.type;
}

/** Once only, as a proxy that keeps pages would give the old one for ever. @param {string} release */
function reloadFor(release) {
  const attempt = `${release} ${location.pathname}`;
  try {
    if (arrivedBy() === "reload" && sessionStorage.getItem(RELOADED_KEY) === attempt) return;
    sessionStorage.setItem(RELOADED_KEY, attempt);
  } catch {
    if (arrivedBy() === "reload") return;
  }
  location.reload();
}

export async function reloadIfUpgraded() {
  if (!pageRelease || isKept() || wouldLose()) return;
  const release = await serverRelease();
  if (!release || release === pageRelease || wouldLose()) return;
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.addEventListener("close", reloadIfUpgraded, { once: true });
  else reloadFor(release);
}

/** A page on a phone may be left open for weeks. Sockets ask too, when they come back. */
export function watchForUpgrades() {
  if (arrivedBy() === "back_forward") reloadIfUpgraded();
  document.addEventListener("visibilitychange", () => document.hidden || reloadIfUpgraded());
  addEventListener("online", reloadIfUpgraded);
  onAnswers((address, { method }, { headers }) => {
    // A write often leads on to another page, which a reload would cancel.
    if (method === "POST" || address === ASK_AT) return;
    if ((headers.get("Pyramid-Release") ?? pageRelease) !== pageRelease) reloadIfUpgraded();
  });
  document.addEventListener("input", (event) => {
    // A choice or a slider sends a plain event.
    if (event instanceof InputEvent) hasTyped = true;
  });
  document.addEventListener("api-done", () => {
    hasTyped = false;
  });
}
