// The form of a tournament's plan. It sends its start in UTC, and shows it in the viewer's zone.
/** @import { Tournament } from "./feed.js" */

import { delegate, find } from "../site/js/dom.js";
import { formatDuration, serverNow } from "../site/js/time.js";

const HOUR_MS = 60 * 60_000;
const USUAL_BREAK_S = 60;
const USUAL_LIMIT_S_A_PACK = 300;

const startField = () => find("#plan-start", HTMLInputElement);
const sentStart = () => find("[name='starts_at:json']", HTMLInputElement);
/** @param {string} value */
const timing = (value) => find(`[name=timing][value=${value}]`, HTMLInputElement);
/** @param {string} name */
const choice = (name) => find(`#plan-${name}`, HTMLSelectElement);

/** @param {Tournament} cup */
export function fillPlan({ name, variant, difficulty, rounds, limit_s, break_s, starts_at }) {
  find("#plan-name", HTMLInputElement).value = name;
  find(".plan [data-error]", HTMLElement).textContent = "";
  choice("variant").value = variant;
  choice("difficulty").value = JSON.stringify(difficulty);
  choice("rounds").value = String(rounds);
  chooseSeconds(choice("limit"), limit_s);
  chooseSeconds(choice("break"), break_s);
  timing(starts_at ? "clock" : "hand").checked = true;
  startField().value = starts_at ? asLocal(new Date(starts_at)) : "";
  showTiming();
  // Exactly as it was, seconds and all, until the organiser changes it.
  sentStart().value = JSON.stringify(starts_at);
}

/** A program may have chosen what the form does not offer. @param {HTMLSelectElement} select @param {number | null} seconds */
function chooseSeconds(select, seconds) {
  const value = JSON.stringify(seconds);
  if (seconds && ![...select.options].some((option) => option.value === value)) {
    select.add(new Option(formatDuration(seconds * 1000), value));
  }
  select.value = value;
}

/** As a `datetime-local` field holds it. @param {Date} moment */
function asLocal(moment) {
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, "2026-01-01T19:00".length);
}

function showTiming() {
  const isTimed = timing("clock").checked;
  const field = startField();
  find(".plan-when", HTMLElement).hidden = !isTimed;
  field.disabled = !isTimed;
  field.value ||= asLocal(new Date(Math.ceil(serverNow() / HOUR_MS + 0.25) * HOUR_MS));
  const byHand = choice("break").options[0];
  if (isTimed && byHand.selected) chooseSeconds(choice("break"), USUAL_BREAK_S);
  byHand.disabled = isTimed;
  noteStart();
}

function noteStart() {
  const { disabled, value } = startField();
  sentStart().value = JSON.stringify(disabled ? null : new Date(value));
}

delegate("change", "[name=timing]", () => {
  if (timing("hand").checked) choice("break").selectedIndex = 0;
  showTiming();
});
delegate("input", "#plan-start", noteStart);
delegate("change", "#plan-limit", (select) => select.setAttribute("data-chosen", ""));
delegate("change", "#plan-variant", () => {
  const packs = Number(choice("variant").selectedOptions[0].dataset.packs);
  const limit = choice("limit");
  const isUntouched = !limit.hasAttribute("data-chosen") && !limit.closest("dialog");
  if (isUntouched) chooseSeconds(limit, packs * USUAL_LIMIT_S_A_PACK);
});
// Back brings the fields as they were left.
addEventListener("pageshow", () => document.querySelector(".plan") && showTiming());
