// Whether the site can be reached, and the way back to it. `data-signal` lists the states in which an
// element shows. A kept page may be of an old release, so it asks the server only which one it runs.
import { delegate } from "../site/js/dom.js";
import { pageRelease, serverRelease } from "../site/js/release.js";
import { keepPages, WANTED_KEY } from "./keep.js";
import { refill } from "./reserve.js";

const LOOK_AGAIN_MS = 10_000;

/** Whether this page came in place of another. */
export const isStandIn = !location.pathname.startsWith("/offline/");

let timer = 0;
/** Only the latest look is heeded, as an earlier one may hang for a long time. */
let looks = 0;

/** The page that could not be fetched, unless this tab has been on the site since. */
function wantedAddress() {
  try {
    if (isStandIn) sessionStorage.setItem(WANTED_KEY, location.href.split("#")[0]);
    return sessionStorage.getItem(WANTED_KEY) ?? "/";
  } catch {
    return "/";
  }
}

/** @param {"unknown" | "off" | "on"} signal */
export function showSignal(signal) {
  for (const element of document.querySelectorAll("[data-signal]")) {
    const isShown = element.getAttribute("data-signal")?.split(" ").includes(signal);
    element.toggleAttribute("hidden", !isShown);
  }
}

/** @param {string} release The server's. */
async function stockUp(release) {
  const isCurrent = release === (pageRelease ?? release);
  // Otherwise the site's own pages see to it: this one may be in a language chosen long ago.
  if (pageRelease && !(isCurrent && navigator.serviceWorker?.controller)) keepPages(release);
  if (isCurrent) await refill();
}

export function goBackToSite() {
  // Or on a very slow link the worker would give up on the page again.
  navigator.serviceWorker?.controller?.postMessage("site-answers");
  if (isStandIn) location.reload();
  else location.assign(wantedAddress());
}

/**
 * Look now, and again until the site answers and whenever the device's connection changes.
 * @param {(isOnline: boolean) => void} onLook
 * @returns {() => Promise<boolean>} Looks again.
 */
export function watchSignal(onLook) {
  async function look() {
    clearTimeout(timer);
    const own = ++looks;
    const release = await serverRelease();
    if (own !== looks) return Boolean(release);
    showSignal(release ? "on" : "off");
    if (!release) timer = setTimeout(lookIfSeen, LOOK_AGAIN_MS);
    else await stockUp(release);
    onLook(Boolean(release));
    return Boolean(release);
  }
  const lookIfSeen = () => document.hidden || look();
  for (const type of ["online", "offline"]) addEventListener(type, look);
  document.addEventListener("visibilitychange", lookIfSeen);
  for (const link of document.querySelectorAll("[data-way-back]")) {
    link.setAttribute("href", wantedAddress());
  }
  delegate("click", "[data-way-back]", (_, event) => {
    event.preventDefault();
    goBackToSite();
  });
  look();
  return look;
}
