// A field with data-half-width takes what a Japanese keyboard types for Latin letters and figures.

import { delegate } from "./dom.js";

/** Such a keyboard gives a long-vowel mark for a dash, and a small tsu for a doubled consonant. */
const LONG_VOWEL = /ー|−/g;
const DOUBLED = /っ+([a-z])/gi;

/** @param {string} text */
function halfWidth(text) {
  return text
    .normalize("NFKC")
    .replace(LONG_VOWEL, "-")
    .replace(DOUBLED, (run, letter) => letter.repeat(run.length));
}

/** @param {HTMLElement} field @param {Event} event */
function narrow(field, event) {
  // Changing the value would break off a composition.
  if (event instanceof InputEvent && event.isComposing) return;
  if (!(field instanceof HTMLInputElement) || field.value === halfWidth(field.value)) return;
  const caret = halfWidth(field.value.slice(0, field.selectionEnd ?? undefined)).length;
  field.value = halfWidth(field.value);
  field.setSelectionRange(caret, caret);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const type of ["input", "compositionend"]) delegate(type, "[data-half-width]", narrow);
