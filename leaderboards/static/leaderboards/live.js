// Keeps the board of a daily that is still open up to date, with the parts that its socket sends.
import { Link } from "../games/live/link.js";
import { find } from "../site/js/dom.js";

/**
 * @typedef {object} News
 * @property {string} phase
 * @property {boolean} is_on_board
 * @property {number} watching
 * @property {Record<string, string>} parts
 */

const FOCUSABLE = "a[href], button, summary";
const WHILE_PRESSED_MS = 200;
/** All open boards change their day at once, so they take turns to load the new one. */
const MS_A_WATCHER = 30;

const board = find("[data-board]", HTMLElement);
const { phase, socket = "", next = "" } = board.dataset;
/** @type {Record<string, string>} */
let unshown = {};
let isOnBoard = !board.querySelector("[data-absent]");
let isLeaving = false;

/** Swap a part, and leave the focus where it was. @param {HTMLElement} part @param {string} html */
function swap(part, html) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  part.innerHTML = html;
  if (!focused) return;
  const twin = [...part.querySelectorAll(FOCUSABLE)].find(
    (each) => each.getAttribute("href") === focused.getAttribute("href"),
  );
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

function showParts() {
  // A press whose link is swapped away before it is let go would be lost.
  if (board.querySelector("[data-live] :active")) {
    setTimeout(showParts, WHILE_PRESSED_MS);
    return;
  }
  for (const [name, html] of Object.entries(unshown)) {
    swap(find(`[data-live="${name}"]`, HTMLElement, board), html);
  }
  unshown = {};
}

/** @param {string} address @param {number} watching */
function loadAnew(address, watching) {
  if (isLeaving) return;
  isLeaving = true;
  const url = new URL(address, location.href);
  const isHere = url.pathname === location.pathname && url.search === location.search;
  setTimeout(
    () => (isHere ? location.reload() : location.replace(url)),
    Math.random() * watching * MS_A_WATCHER,
  );
}

/** @param {News} news */
function hear(news) {
  Object.assign(unshown, news.parts);
  showParts();
  if (news.is_on_board) board.querySelector("[data-absent]")?.remove();
  if (news.phase !== phase) loadAnew(next, news.watching);
  else if (isOnBoard && !news.is_on_board) loadAnew(location.href, 0); // The page says why.
  isOnBoard = news.is_on_board;
}

const link = new Link(socket, {
  message: (message) => message.type === "board" && hear(message),
  change: (state) => state === "refused" && loadAnew(location.href, 0),
  isRefused: async () => false,
});
document.addEventListener("visibilitychange", () => document.hidden || link.retryNow());
