// Keeps an open home page true: a new day, a deal that has arrived, a game played in another tab.

import { delegate, find } from "./dom.js";
import { gettext, interpolate } from "./i18n.js";
import { fetchRetrying } from "./retrying.js";
import { refreshTimes, setServerNow } from "./time.js";
import { toast } from "./toast.js";

const RETRY_MS = 5000;

let retry = 0;

async function refresh() {
  clearTimeout(retry);
  if (document.hidden) return;
  const fresh = await fetchToday();
  const shown = find("#today", HTMLElement);
  if (!fresh || shown.querySelector("[aria-busy], :active")) {
    clearTimeout(retry);
    retry = setTimeout(refresh, RETRY_MS);
    return;
  }
  const focused = shown.contains(document.activeElement) ? document.activeElement : null;
  shown.replaceWith(fresh);
  refreshTimes();
  if (focused) twinOf(focused, fresh)?.focus({ preventScroll: true });
}

async function fetchToday() {
  const { text } = await fetchRetrying("/", { tries: 3 });
  const page = new DOMParser().parseFromString(text, "text/html");
  const today = page.getElementById("today");
  // Had the device's clock jumped ahead, every fresh copy would seem stale at once.
  if (today) setServerNow(Number(page.documentElement.dataset.serverTime));
  return today;
}

/**
 * The control that has taken the place of `old`.
 * @param {Element} old
 * @param {HTMLElement} within
 */
function twinOf(old, within) {
  if (old.id) return document.getElementById(old.id);
  const href = old.getAttribute("href");
  return [...within.querySelectorAll("a")].find((link) => link.getAttribute("href") === href);
}

/** An app on an iPhone's home screen has cookies of its own, so it does not know Safari's player. */
function offerCodeInApp() {
  const isApp = matchMedia("(display-mode: standalone)").matches;
  if (isApp || Reflect.get(navigator, "standalone")) {
    document.getElementById("app-offer")?.removeAttribute("hidden");
  }
}

/** A guest on a new phone asks for their own name, and is told that it is taken. */
function offerCodeWithRefusal() {
  const [refusal, offer] = [find("#rename-error", HTMLElement), find("#name-offer", HTMLElement)];
  refusal.after(offer);
  new MutationObserver(() => {
    offer.hidden = !refusal.textContent;
  }).observe(refusal, { childList: true });
}

offerCodeInApp();
offerCodeWithRefusal();
delegate("api-done", "#rename-dialog", (dialog, event) => {
  const { name } = /** @type {CustomEvent} */ (event).detail;
  for (const label of document.querySelectorAll("[data-player-name]")) label.textContent = name;
  /** @type {HTMLDialogElement} */ (dialog).close();
  toast(interpolate(gettext("You are now %(name)s"), { name }));
  refresh();
});
delegate("countdown-end", "#stale-at", refresh);
document.addEventListener("visibilitychange", refresh);
// The moment may have passed before this module began to listen.
if (!document.querySelector("#stale-at [data-countdown]")) refresh();
