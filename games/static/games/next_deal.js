// Winnable or Random, and how difficult: one remembered choice, wherever it is offered.
import { recall, remember } from "./dom.js";

const KEY = "next-deal";
const DIFFICULTY_KEY = "next-difficulty";
/** Where the Practice page of release 0.1.0 kept a choice of its own. */
const EARLIER_KEY = "practice.winnable:json";

/** For a browser that refuses storage. @type {string | null} */
let chosenHere = null;

function wantsWinnable() {
  const choice = recall(KEY) ?? chosenHere;
  return choice ? choice !== "random" : recall(EARLIER_KEY) !== false;
}

/** The choice, as `POST games` takes it. */
export function nextDeal() {
  return wantsWinnable()
    ? { winnable: true, difficulty: recall(DIFFICULTY_KEY) }
    : { winnable: false };
}

/** Show the choice now, and again as another tab chooses or Back restores old fields. @param {() => void} show */
function keepShowing(show) {
  for (const type of ["storage", "pageshow"]) addEventListener(type, show);
  show();
}

/** Keep two radio buttons, Winnable then Random, in step with the choice. @param {Iterable<Element>} pair */
export function offerChoice([winnable, random]) {
  if (!(winnable instanceof HTMLInputElement && random instanceof HTMLInputElement)) return;
  for (const input of [winnable, random]) {
    input.addEventListener("change", () => {
      chosenHere = input === random ? "random" : "winnable";
      remember(KEY, chosenHere);
    });
  }
  keepShowing(() => {
    (wantsWinnable() ? winnable : random).checked = true;
  });
}

/**
 * Keep a list of difficulties, whose values are JSON, in step with the choice. A random deal has none.
 * @param {HTMLSelectElement} list @param {HTMLElement} field What holds the list and its label.
 */
export function offerDifficulty(list, field) {
  const showIfWinnable = () => {
    field.hidden = list.disabled = !wantsWinnable();
  };
  list.addEventListener("change", () => remember(DIFFICULTY_KEY, JSON.parse(list.value)));
  list.form?.addEventListener("change", showIfWinnable);
  keepShowing(() => {
    list.value = JSON.stringify(recall(DIFFICULTY_KEY));
    if (!list.value) list.selectedIndex = 0;
    showIfWinnable();
  });
}
