// Shows what a pasted text was read as. Playing it never waits for this.

import { ApiError, api } from "../site/js/api.js";
import { find } from "../site/js/dom.js";
import { gettext, interpolate, ngettext, sentences } from "../site/js/i18n.js";

/**
 * @typedef {object} Reading
 * @property {string} variant
 * @property {string[][]} pyramid
 * @property {string[]} stock
 * @property {boolean} has_moves
 * @property {number} deck_count
 */

const TYPING_PAUSE_MS = 500;
/** @type {Record<string, string>} */
const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };

const form = find("#pasted-deal", HTMLFormElement);
const text = find("#deck", HTMLTextAreaElement);
const variant = find("[name=variant]", HTMLInputElement, form);
const deckNumber = find("#deck-number", HTMLSelectElement);
const reverse = find("#reverse-stock", HTMLButtonElement);
/** @param {string} id */
const part = (id) => find(`#${id}`, HTMLElement);

/** @type {Reading | null} */
let shown = null;
let latest = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;

/** U+FE0E keeps a phone from drawing the suit as an emoji. @param {string} card */
const faceOf = (card) => `${card.charAt(0).replace("T", "10")}${SUITS[card.charAt(1)]}\ufe0e`;

/** @param {string} card */
function cardElement(card) {
  const element = document.createElement("span");
  Object.assign(element, { className: "read-card", textContent: faceOf(card), translate: false });
  element.dataset.suit = card.charAt(1);
  return element;
}

/** @param {string[]} cards */
function rowElement(cards) {
  const row = document.createElement("div");
  row.append(...cards.map(cardElement));
  return row;
}

/** @param {Reading} reading */
function summaryOf({ variant: key, stock, has_moves, deck_count: count }) {
  const name = document.querySelector(`[name=variant][value=${key}][data-name]`);
  const values = {
    count,
    card: faceOf(stock[0] ?? ""),
    variant: name?.getAttribute("data-name") ?? key,
  };
  const remarks = [
    count > 1 &&
      ngettext("This text holds %(count)s deck.", "This text holds %(count)s decks.", count),
    key !== variant.value && gettext("This is a record of %(variant)s, and is played as that."),
    has_moves && gettext("You begin from the deal, before the record’s moves."),
    gettext("%(card)s is drawn first."),
  ];
  return sentences(...remarks.map((each) => interpolate(each || "", values)));
}

/** @param {Reading | null} reading @param {string} [fault] */
function show(reading, fault = "") {
  shown = reading;
  part("deck-error").textContent = fault;
  part("deck-summary").textContent = reading ? summaryOf(reading) : "";
  part("deck-read").hidden = !reading;
  if (!reading) return;
  const { pyramid, stock, deck_count: count } = reading;
  part("read-pyramid").replaceChildren(...pyramid.map(rowElement));
  part("read-stock").replaceChildren(...stock.map(cardElement));
  if (deckNumber.length !== count) {
    deckNumber.replaceChildren(
      ...Array.from({ length: count }, (_, at) => new Option(`${at + 1}`)),
    );
  }
  part("deck-choice").hidden = deckNumber.disabled = count === 1;
  // It writes the text afresh, which would lose other decks, or a record's variant.
  reverse.hidden = count > 1 || reading.variant !== variant.value;
}

/** @param {{ quietly?: boolean }} [how] quietly, a deck that is still being typed is no fault */
async function read({ quietly = false } = {}) {
  clearTimeout(pause);
  const turn = ++latest;
  if (!text.value.trim()) return show(null);
  const number = deckNumber.disabled ? null : Number(deckNumber.value);
  try {
    const body = { variant: variant.value, deck: text.value, deck_number: number };
    const reading = await api("decks/read", body);
    if (turn === latest) show(reading);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // Pressing Play may have put a fault there meanwhile.
    if (turn === latest)
      show(null, quietly ? (part("deck-error").textContent ?? "") : error.message);
  }
}

function forget() {
  latest++;
  clearTimeout(pause);
  deckNumber.replaceChildren();
  deckNumber.disabled = true;
  shown = null;
  part("deck-error").textContent = "";
}

text.addEventListener("input", (event) => {
  forget();
  if (event instanceof InputEvent && /^insertFrom/.test(event.inputType)) read();
  else pause = setTimeout(read, TYPING_PAUSE_MS, { quietly: true });
});
deckNumber.addEventListener("change", () => read());
reverse.addEventListener("click", () => {
  if (!shown) return;
  const rows = [...shown.pyramid, [...shown.stock].reverse()];
  text.value = rows.map((cards) => cards.join(" ")).join("\n");
  read();
});

// The page's own script sets the variant. Back restores the text after this module has run.
new MutationObserver(() => read()).observe(variant, { attributeFilter: ["value"] });
addEventListener("pageshow", () => read());
