// Which release this page is of, and leaving it once the server has moved on to another.
import { fetchRetrying } from "./retrying.js";

const RELEASE = /\bv-[0-9a-f]{10}\b/;

/** Null where the sources are served as they are. */
export const pageRelease = import.meta.url.match(RELEASE)?.[0] ?? null;

let hasTyped = false;

/** Null if the site does not answer. */
export async function serverRelease() {
  const { ok, text } = await fetchRetrying("/release", { tries: 1 });
  return ok && text === text.match(RELEASE)?.[0] ? text : null;
}

/** A game loses nothing by it. What was typed would, and so would the answer to a form. */
export async function reloadIfUpgraded() {
  if (!pageRelease || hasTyped || document.documentElement.matches("[data-posted], [data-kept]")) {
    return;
  }
  const release = await serverRelease();
  if (!release || release === pageRelease || hasTyped) return;
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.addEventListener("close", reloadIfUpgraded, { once: true });
  else location.reload();
}

/** A page on a phone may be left open for weeks. Sockets ask too, when they come back. */
export function watchForUpgrades() {
  document.addEventListener("visibilitychange", () => document.hidden || reloadIfUpgraded());
  addEventListener("online", reloadIfUpgraded);
  document.addEventListener("input", (event) => {
    // A choice or a slider sends a plain event.
    if (event instanceof InputEvent) hasTyped = true;
  });
  document.addEventListener("api-done", () => {
    hasTyped = false;
  });
}
