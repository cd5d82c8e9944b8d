// Has the browser keep the offline pages. Every page runs this, once it has nothing better to do.
import { language } from "../site/js/i18n.js";
import { isKept, pageRelease } from "../site/js/release.js";

export const RESERVE_KEY = "offline.reserve";
export const WANTED_KEY = "pyramid.offline.wanted";
const REST_MS = 2000;
/** A race's lobby has a table that waits for good. */
const MOST_RESTS = 5;
const BUSY = "[aria-busy], [data-status=waiting]";

/**
 * Another release or language is another address, so the browser installs the worker afresh.
 * @param {string} release The server's.
 * @returns {Promise<boolean>} False on plain HTTP, and wherever else a browser refuses.
 */
export async function keepPages(release) {
  const address = `/service-worker.js?language=${language}&release=${release}`;
  try {
    return Boolean(await navigator.serviceWorker?.register(address, { updateViaCache: "all" }));
  } catch {
    return false;
  }
}

export async function keepPagesWhenIdle() {
  // Unbundled sources have no release. A kept page may be of an old one, and sees to this itself.
  if (!pageRelease || isKept()) return;
  await idle();
  if (!(await keepPages(pageRelease))) return;
  sessionStorage.removeItem(WANTED_KEY);
  if (localStorage.getItem(`pyramid.${RESERVE_KEY}`)) {
    // Few have played offline, so the rest are spared this script.
    const src = `/static/${pageRelease}/offline/top_up.js`;
    document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
  }
}

async function idle() {
  if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
  for (let rests = 0; rests < MOST_RESTS; rests++) {
    await new Promise((go) => setTimeout(go, REST_MS));
    if (!document.querySelector(BUSY)) return;
  }
}
