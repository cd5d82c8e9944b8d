// One choice of variant drives the page's three forms, and the last choices are remembered.

import { offerChoice, offerDifficulty } from "../games/next_deal.js";
import { find } from "../site/js/dom.js";
import { publicUrl, share } from "../site/js/share.js";

const newDeal = find("#new-deal", HTMLFormElement);
const seed = find("#seed", HTMLInputElement);
const link = find("#deal-link", HTMLAnchorElement);
const choices = [...newDeal.querySelectorAll("input")].filter(({ name }) => name === "variant");

/** @param {HTMLInputElement} choice */
const storageKey = (choice) => `pyramid.practice.${choice.name}`;

function chosenVariant() {
  return find("[name=variant]:checked", HTMLInputElement, newDeal);
}

function follow() {
  const { value, dataset } = chosenVariant();
  for (const field of document.querySelectorAll("[type=hidden][name=variant]")) {
    field.setAttribute("value", value);
  }
  for (const label of document.querySelectorAll("[data-variant-name]")) {
    label.textContent = dataset.name ?? "";
  }
  link.hidden = !seed.validity.valid;
  link.href = `/deal/${value}/${seed.value}/`;
  link.textContent = publicUrl(link.href).replace(/^https?:\/\//, "");
}

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    // A browser that refuses storage starts from the defaults each time.
  }
}

withStorage(() => {
  const named = new URLSearchParams(location.search);
  for (const choice of choices) {
    if (named.has(choice.name)) continue;
    if (localStorage.getItem(storageKey(choice)) === choice.value) choice.checked = true;
  }
});

for (const choice of choices) {
  choice.addEventListener("change", () => {
    follow();
    withStorage(() => localStorage.setItem(storageKey(choice), choice.value));
  });
}

offerChoice(newDeal.querySelectorAll("[name='winnable:json']"));
offerDifficulty(find("#difficulty", HTMLSelectElement), find(".deal-difficulty", HTMLElement));
seed.addEventListener("input", follow);
find("#share-deal", HTMLButtonElement).addEventListener("click", () => {
  if (seed.reportValidity()) share(link.href);
});
// Back restores the fields' values after this module has run.
addEventListener("pageshow", follow);
follow();
