import { find } from "./dom.js";

const SHORTEST_MS = 2500;
const MS_PER_CHARACTER = 45;

/**
 * Show and announce a short message that goes away by itself.
 * @param {string} text
 */
export function toast(text) {
  const region = find(".toasts", HTMLElement);
  // An open modal dialog would cover the region and hide it from screen readers.
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (region.parentElement !== host) {
    host.append(region);
    host.addEventListener("close", () => document.body.append(region), { once: true });
  }
  const item = document.createElement("p");
  item.className = "toast";
  item.textContent = text;
  region.replaceChildren(item);
  setTimeout(() => item.remove(), SHORTEST_MS + MS_PER_CHARACTER * text.length);
}
