// The one way to fetch: a request that fails on the way, or on the server, is tried again.
import { gettext } from "./i18n.js";

const WAIT_MS = { first: 250, longest: 30_000 };
const TIMEOUT_MS = 20_000;
const FAILURES_BEFORE_SAYING = 3;
const TRY_NOW = "pyramid:try-now";

/**
 * @typedef {object} Patience
 * @property {number} [tries] Unless given, it never gives up. Repeating the request must be harmless.
 * @property {number} [timeoutMs] For each try.
 * @property {Element} [sayAfter] While it keeps failing, a notice after this element says so.
 *
 * @typedef {{ ok: boolean, status: number, headers: Headers, text: string }} Answer
 */

/** @type {((address: string, request: RequestInit, answer: Answer) => void)[]} */
const listeners = [];

/** Hear of every request's last answer. @param {(typeof listeners)[number]} listener */
export const onAnswers = (listener) => listeners.push(listener);

/**
 * The server's answer, a refusal included. Its `status` is 0 if the last try got none.
 * @param {string} address @param {Patience & RequestInit} [options]
 * @returns {Promise<Answer>}
 */
export async function fetchRetrying(address, options = {}) {
  const { tries = Infinity, timeoutMs = TIMEOUT_MS, sayAfter, ...request } = options;
  let notice;
  for (let tried = 1; ; tried++) {
    const answer = await fetchOnce(address, request, timeoutMs);
    if (tried >= tries || !mayPass(answer, request)) {
      notice?.remove();
      for (const listener of listeners) listener(address, request, answer);
      return answer;
    }
    if (sayAfter && tried === FAILURES_BEFORE_SAYING) notice = sayStillTrying(sayAfter);
    const backoff = Math.min(WAIT_MS.first * 2 ** (tried - 1), WAIT_MS.longest);
    // The jitter keeps a restarted server from being met by every page at once.
    const asked = 1000 * Number(answer.headers.get("Retry-After")) || 0;
    await pause(Math.max(asked, backoff * (0.75 + Math.random() / 2)));
  }
}

/**
 * @param {string} address @param {RequestInit} request @param {number} timeoutMs
 * @returns {Promise<Answer>}
 */
async function fetchOnce(address, request, timeoutMs) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeoutMs);
  try {
    const response = await fetch(address, { ...request, signal: patience.signal });
    const { ok, status, headers } = response;
    return { ok, status, headers, text: await response.text() };
  } catch {
    return { ok: false, status: 0, headers: new Headers(), text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/** A write that is over a limit is for the player to hear of. @param {Answer} answer @param {RequestInit} request */
const mayPass = ({ status }, { method }) =>
  status === 0 || status === 408 || status >= 500 || (status === 429 && method !== "POST");

/** Wait, but no longer than until the connection or the player is back. @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const wake = () => {
      clearTimeout(timer);
      listening.abort();
      resolve(undefined);
    };
    const timer = setTimeout(wake, ms);
    for (const type of ["online", "focus", TRY_NOW]) {
      globalThis.addEventListener?.(type, wake, { signal: listening.signal });
    }
  });
}

/** @param {Element} place */
function sayStillTrying(place) {
  const text = gettext("Some of this has not arrived. Still trying…");
  return sayAfter(place, text, gettext("Try now"), () => dispatchEvent(new Event(TRY_NOW)));
}

/** For a refusal, which only the page itself can explain or mend. @param {Element} place */
export function sayRefused(place) {
  const text = gettext("Some of this could not be loaded.");
  sayAfter(place, text, gettext("Reload"), () => location.reload());
}

/** @param {Element} place @param {string} text @param {string} label @param {() => void} action */
function sayAfter(place, text, label, action) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "button small", textContent: label });
  button.addEventListener("click", action);
  const notice = document.createElement("p");
  Object.assign(notice, { className: "notice warning small row spread", role: "alert" });
  notice.dataset.fetchNotice = "";
  notice.append(text, button);
  if (place.nextElementSibling?.matches("[data-fetch-notice]")) place.nextElementSibling.remove();
  place.after(notice);
  return notice;
}

/** @param {string} html Written by this site. */
export function fragmentOf(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** A piece of this site's HTML, or null if it is refused. @param {string} address @param {Patience} [patience] */
export async function fetchFragment(address, patience = {}) {
  const { ok, text } = await fetchRetrying(address, patience);
  if (!ok && patience.sayAfter) sayRefused(patience.sayAfter);
  return ok ? fragmentOf(text) : null;
}
