// The review page: waits for the findings, and shows each on the replay viewer.

import { onActions, part, setText } from "../games/dom.js";
import { mountReplay } from "../games/replay/viewer.js";
import { delegate, find } from "../site/js/dom.js";
import { gettext, interpolate, ngettext } from "../site/js/i18n.js";
import { fetchRetrying, fragmentOf, sayRefused } from "../site/js/retrying.js";

/**
 * @typedef {object} Outlook From the deal, or from the position after one entry of the log.
 * @property {number} move_count
 * @property {"winnable" | "unwinnable" | "unknown"} status
 * @property {number | null} needed
 * @property {boolean} optimal
 * @property {string | null} next_move
 */

const POLL_MS = 700;

const page = find(".review", HTMLElement);
const record = JSON.parse(find("#record", HTMLScriptElement).text);
const viewer = mountReplay(find(".replay", HTMLElement), record, { onStep: showOutlook });
const bestButton = find("[data-action=best]", HTMLButtonElement);
/** Empty until the review is done. @type {Outlook[]} */
let steps = [];

const state = () => part(page, "verdict").dataset.state;
/** @param {number} step @param {"played" | "other"} which */
const choiceAt = (step, which) => page.querySelector(`[data-step="${step}"][data-choice=${which}]`);
/** @param {Element} choice */
const toneOf = (choice) => (choice.getAttribute("data-tone") === "bad" ? "bad" : "good");

/** @param {Outlook} step */
function outlookInWords({ status, needed, optimal }) {
  if (status === "unwinnable") return gettext("The pyramid cannot be cleared from here.");
  if (needed === null) return gettext("Undecided: this may still be winnable.");
  if (needed === 0) return gettext("Cleared.");
  const sentence = optimal
    ? ngettext("Needs %(count)s more move.", "Needs %(count)s more moves.", needed)
    : ngettext(
        "Can be cleared in %(count)s more move.",
        "Can be cleared in %(count)s more moves.",
        needed,
      );
  return interpolate(sentence, { count: needed });
}

function showOutlook() {
  const step = steps.at(viewer.index);
  find("[name=step]", HTMLInputElement).value = String(viewer.index);
  part(page, "play-on").toggleAttribute("disabled", Boolean(viewer.table.position?.won));
  bestButton.disabled = !step?.next_move;
  const played = choiceAt(viewer.index, "played");
  markChoice(played);
  if (played) viewer.table.highlight(record.moves[viewer.index], toneOf(played));
  if (!step) return;
  setText(part(page, "outlook"), outlookInWords(step));
  const across = `${(100 * step.move_count) / steps[viewer.length].move_count}%`;
  for (const end of ["x1", "x2"])
    page.querySelector("[data-part=cursor]")?.setAttribute(end, across);
}

/** @param {Element | null} chosen */
function markChoice(chosen) {
  for (const choice of page.querySelectorAll(".review-choice")) {
    choice.ariaPressed = String(choice === chosen);
  }
}

/** Light up the move that was played, or the better one. @param {Element} choice */
function showChoice(choice) {
  const tone = toneOf(choice);
  const highlight = choice.getAttribute("data-move");
  viewer.goTo(Number(choice.getAttribute("data-step")), { highlight, tone });
  viewer.table.highlight(highlight, tone); // A change of step lights the move that was played.
  markChoice(choice);
}

function showBestMove() {
  const choice = choiceAt(viewer.index, "other");
  if (choice) showChoice(choice);
  else viewer.goTo(viewer.index, { highlight: steps[viewer.index].next_move });
}

/** Go to the move under a press on the chart. @param {MouseEvent} event */
function showPressedMove({ target, clientX }) {
  if (!(target instanceof Element && target.closest(".chart-plot"))) return;
  const { left, width } = find("[data-part=plot]", SVGElement).getBoundingClientRect();
  const share = Math.max(0, Math.min(1, (clientX - left) / width));
  const moveCount = Math.round(share * steps[viewer.length].move_count);
  const step = Number(
    target.getAttribute("data-step") ?? steps.findIndex((each) => each.move_count === moveCount),
  );
  const choice = choiceAt(step, "played");
  if (choice) showChoice(choice);
  else viewer.goTo(step);
  bringBoardIntoView();
}

function bringBoardIntoView() {
  const board = part(page, "board");
  if (board.getBoundingClientRect().top < 0) board.scrollIntoView();
}

function showFindings() {
  steps = JSON.parse(find("#steps", HTMLScriptElement).text);
  showOutlook();
  const first = page.querySelector(".review-choice");
  if (first && viewer.index === 0) showChoice(first);
}

/** The findings as they stand, or null if they are refused. @param {boolean} ask */
async function fetchFindings(ask) {
  const token = find("[name=csrfmiddlewaretoken]", HTMLInputElement).value;
  // Asking twice begins one review, so it may be tried again like a read.
  const request = ask ? { method: "POST", headers: { "X-CSRFToken": token } } : {};
  const sayAfter = part(page, "verdict");
  const { status, text } = await fetchRetrying(page.dataset.findings ?? "", {
    ...request,
    sayAfter,
  });
  const findings = fragmentOf(text);
  if (findings.querySelector("[data-part=verdict]")) return findings;
  // The game is gone, or this page's token is stale: the page itself will say, or mend it.
  if (status === 404 || (status === 403 && !wasReloaded())) location.reload();
  else sayRefused(sayAfter);
  return null;
}

function wasReloaded() {
  const [visit] = performance.getEntriesByType("navigation");
  return visit instanceof PerformanceNavigationTiming && visit.type === "reload";
}

/** Ask for the review if need be, and follow it to its end. @param {boolean} ask */
async function follow(ask) {
  const findings = await fetchFindings(ask);
  if (!findings) return;
  const [shown, fresh] = [page, findings].map((root) => root.querySelector("progress"));
  // Only the bar moves, so that a screen reader does not read the panel out again and again.
  if (shown && fresh) {
    shown.value = fresh.value;
  } else {
    for (const name of ["verdict", "details"]) {
      part(page, name).replaceWith(find(`[data-part=${name}]`, HTMLElement, findings));
    }
  }
  if (fresh) setTimeout(follow, POLL_MS, false);
  else if (state() === "done") showFindings();
}

onActions(page, { best: showBestMove, ask: () => follow(true) });
page.addEventListener("click", showPressedMove);
delegate("click", ".review-choice", (choice) => {
  showChoice(choice);
  bringBoardIntoView();
});

if (state() === "done") showFindings();
else if (state() !== "failed") follow(state() === "unasked");
