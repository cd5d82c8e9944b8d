// Keeps the board of a daily that is still open up to date.
import { find } from "../site/js/dom.js";
import { refreshTimes } from "../site/js/time.js";

const EVERY_MS = 4000;
const TIMEOUT_MS = 20_000;
const FOCUSABLE = "a[href], button, summary";

const holder = find("[data-board]", HTMLElement);

/** The server leaves it out once the day has closed. */
function stamp() {
  return holder.querySelector("[data-stamp]")?.getAttribute("data-stamp");
}

/** Swap the content, and leave the focus and whatever was unfolded as they were. @param {string} html */
function show(html) {
  const focused = holder.contains(document.activeElement) ? document.activeElement : null;
  const unfolded = [...holder.querySelectorAll("details")].map((each) => each.open);
  const page = new DOMParser().parseFromString(html, "text/html");
  holder.replaceChildren(...find("[data-board]", HTMLElement, page.body).childNodes);
  refreshTimes();
  for (const [index, each] of holder.querySelectorAll("details").entries()) {
    each.open = unfolded[index] ?? false;
  }
  if (!focused) return;
  const twin = [...holder.querySelectorAll(FOCUSABLE)].find(
    (each) =>
      each.getAttribute("href") === focused.getAttribute("href") &&
      each.textContent === focused.textContent,
  );
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {string} held */
async function refresh(held) {
  try {
    const response = await fetch(location.href, {
      headers: { "If-None-Match": held },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status !== 200) return;
    const html = await response.text();
    // A press whose button is swapped away before it is let go would be lost.
    if (!holder.querySelector(":active, button:disabled")) show(html);
  } catch {
    // Offline, or the server is restarting: the next round tries again.
  }
}

async function watch() {
  for (let held = stamp(); held; held = stamp()) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    if (!document.hidden) await refresh(held);
  }
}

watch();
