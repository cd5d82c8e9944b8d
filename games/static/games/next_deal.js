// Winnable or Random: one remembered choice, wherever it is offered.
import { recall, remember } from "./dom.js";

const KEY = "next-deal";
/** Where the Practice page of release 0.1.0 kept a choice of its own. */
const EARLIER_KEY = "practice.winnable:json";

/** For a browser that refuses storage. @type {string | null} */
let chosenHere = null;

export function wantsWinnable() {
  const choice = recall(KEY) ?? chosenHere;
  return choice ? choice !== "random" : recall(EARLIER_KEY) !== false;
}

/** Keep two radio buttons, Winnable then Random, in step with the choice. @param {Iterable<Element>} pair */
export function offerChoice([winnable, random]) {
  if (!(winnable instanceof HTMLInputElement && random instanceof HTMLInputElement)) return;
  const show = () => {
    (wantsWinnable() ? winnable : random).checked = true;
  };
  for (const input of [winnable, random]) {
    input.addEventListener("change", () => {
      chosenHere = input === random ? "random" : "winnable";
      remember(KEY, chosenHere);
    });
  }
  // Another tab may choose, and Back restores the buttons as they were left.
  for (const type of ["storage", "pageshow"]) addEventListener(type, show);
  show();
}
