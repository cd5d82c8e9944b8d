// Keeps a club's open page true, and asks before what cannot be taken back.
import { Link } from "../games/live/link.js";
import { confirmAction } from "../site/js/dialogs.js";
import { delegate, find } from "../site/js/dom.js";
import { fetchRetrying } from "../site/js/retrying.js";
import { refreshTimes } from "../site/js/time.js";
import { toast } from "../site/js/toast.js";

/** For what sends no news: a new day, an attempt given up, or anything while Redis is away. */
const LOOK_AGAIN_MS = 30_000;
const STILL_FRESH_MS = 1000;
const WHILE_IN_USE_MS = 1000;
/** A large club's pages all hear of a win at once, so they take turns. */
const MS_A_WATCHER = 100;
const FOCUSABLE = "a[href], button, summary";

const club = find("[data-club]", HTMLElement);
const parts = [...club.querySelectorAll("[data-live]")];
/** Each part as the server wrote it. One that has not changed is left alone. */
const written = new Map(parts.map((part) => [part, part.innerHTML]));
let timer = 0;
let dueAt = Infinity;
let latestLook = 0;

/** @param {number} ms */
function lookWithin(ms) {
  if (performance.now() + ms >= dueAt) return;
  dueAt = performance.now() + ms;
  clearTimeout(timer);
  timer = setTimeout(look, ms);
}

/** @param {Element} [acted] A form whose own result this is to show. */
async function look(acted) {
  dueAt = Infinity;
  lookWithin(LOOK_AGAIN_MS);
  if (document.hidden || isLeaving()) return;
  const turn = ++latestLook;
  const { ok, status, text } = await fetchRetrying(location.href, { tries: 3 });
  if (turn !== latestLook || isLeaving()) return;
  if (status === 404) location.reload(); // They are no longer a member, and the page says so.
  if (!ok) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const part of parts) {
    const html = page.querySelector(`[data-live="${part.getAttribute("data-live")}"]`)?.innerHTML;
    if (html === undefined || html === written.get(part)) continue;
    if (isInUse(part) && !part.contains(acted ?? null)) lookWithin(WHILE_IN_USE_MS);
    else swap(part, html);
  }
  refreshTimes();
}

const isLeaving = () => Boolean(club.querySelector("[data-go][aria-busy]"));

/** @param {Element} part */
function isInUse(part) {
  return Boolean(
    document.querySelector("dialog[open]") ?? part.querySelector(":active, input:focus"),
  );
}

/** Leaves open what was open, and the focus where it was. @param {Element} part @param {string} html */
function swap(part, html) {
  /** @param {Element | null} control */
  const nameOf = (control) => control?.id || control?.getAttribute("href");
  const focused = part.contains(document.activeElement) && nameOf(document.activeElement);
  const open = [...part.querySelectorAll("details[open] > summary")].map(nameOf);
  written.set(part, html);
  part.innerHTML = html;
  for (const control of part.querySelectorAll(FOCUSABLE)) {
    if (open.includes(nameOf(control))) control.parentElement?.setAttribute("open", "");
    if (focused && nameOf(control) === focused && control instanceof HTMLElement) {
      control.focus({ preventScroll: true });
    }
  }
}

const link = new Link(`/ws/clubs/${club.dataset.club}/`, {
  message({ type, changed, watching }) {
    if (type !== "club") return;
    const mayHaveMissedNews = performance.now() > STILL_FRESH_MS;
    if (changed || mayHaveMissedNews) lookWithin(Math.random() * watching * MS_A_WATCHER);
  },
  change: (state) => state === "refused" && lookWithin(0),
  async isRefused() {
    lookWithin(0);
    return false;
  },
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  link.retryNow();
  lookWithin(0);
});

let isConfirmed = false;

delegate("click", "form[data-ask] [type=submit]", async (button, event) => {
  if (isConfirmed) return;
  event.preventDefault();
  const form = button.closest("form");
  const { ask: title = "", askMore: message = "" } = form?.dataset ?? {};
  const confirm = button.textContent?.trim() ?? "";
  if (!(await confirmAction({ title, message, confirm, danger: true }))) return;
  // A second press, as iOS 15 has no `requestSubmit`.
  isConfirmed = true;
  button.click();
  isConfirmed = false;
});

delegate("api-done", "[data-club] form", (form) => {
  if (form.dataset.done) toast(form.dataset.done);
  look(form);
});

lookWithin(LOOK_AGAIN_MS);
