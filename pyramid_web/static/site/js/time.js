// The server's clock, and the <time> elements that follow it. The device's clock may be wrong.

import { language, locale } from "./i18n.js";

const OFFSET_KEY = "pyramid.clock-offset";
const TICK_MS = 250;

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const LOCAL_FORMATS = {
  time: { timeStyle: "short" },
  date: { dateStyle: "medium" },
  datetime: { dateStyle: "medium", timeStyle: "short" },
};

/** The browser's region orders a date and chooses the clock, if it shares the page's language. */
const DATE_LOCALE = navigator.language.startsWith(language) ? navigator.language : locale;

/** Not a constant, as the first use of `Intl` would hold up every page. */
const decimalMark = () => (0.5).toLocaleString(locale)[1];

let offsetMs = offsetAtLoad();

function offsetAtLoad() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const arrivedAt = Date.now() - performance.now() + (load?.responseStart ?? 0);
  const offset = Number(document.documentElement.dataset.serverTime) - arrivedAt;
  try {
    // A page that Back took from the cache carries the time of its first visit.
    const earlier = sessionStorage.getItem(OFFSET_KEY);
    if (load?.type === "back_forward" && earlier) return Number(earlier);
    sessionStorage.setItem(OFFSET_KEY, String(offset));
  } catch {
    // Without storage, the page's own time is the best there is.
  }
  return offset;
}

/** The server's time, in milliseconds since the epoch. */
export function serverNow() {
  return Date.now() + offsetMs;
}

/** @param {number} serverMs a fresher reading of the server's clock */
export function setServerNow(serverMs) {
  offsetMs = serverMs - Date.now();
}

/**
 * "1:05", "1:05.3" or "1:02:05". Truncates, as a stopwatch does.
 * @param {number} ms
 * @param {number} [decimals] 0 to 3
 */
export function formatDuration(ms, decimals = 0) {
  const whole = Math.max(0, Math.floor(ms));
  const pad = (/** @type {number} */ value, width = 2) => String(value).padStart(width, "0");
  const hours = Math.floor(whole / 3_600_000);
  const minutes = Math.floor(whole / 60_000) % 60;
  const seconds = pad(Math.floor(whole / 1000) % 60);
  const fraction = decimals ? decimalMark() + pad(whole % 1000, 3).slice(0, decimals) : "";
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${seconds}${fraction}`;
}

/** In the reader's time zone. @param {Date} moment @param {string} parts time, date or datetime */
export const formatLocal = (moment, parts) =>
  moment.toLocaleString(DATE_LOCALE, LOCAL_FORMATS[parts]);

/** @param {HTMLTimeElement} element */
function localise(element) {
  element.textContent = formatLocal(
    new Date(element.dateTime),
    element.dataset.local || "datetime",
  );
  element.removeAttribute("data-local");
}

/** @param {HTMLTimeElement} element */
function countDown(element) {
  const leftMs = Date.parse(element.dateTime) - serverNow();
  const text = formatDuration(Math.ceil(leftMs / 1000) * 1000);
  if (element.textContent !== text) element.textContent = text;
  if (leftMs > 0) return;
  element.removeAttribute("data-countdown");
  element.dispatchEvent(new Event("countdown-end", { bubbles: true }));
}

const timeElements = document.getElementsByTagName("time");

/** Runs four times a second; call it after inserting HTML to spare that wait. */
export function refreshTimes() {
  for (const element of [...timeElements]) {
    if (element.hasAttribute("data-local")) localise(element);
    if (element.hasAttribute("data-countdown")) countDown(element);
  }
}

refreshTimes();
setInterval(refreshTimes, TICK_MS);
