// A list of racers' outlines, leader first.
/** @import { Racer } from "./feed.js" */
/** @import { Variant } from "../games/rules.js" */
import { setAttribute } from "../games/dom.js";
import { Rival } from "../games/rival/rival.js";

export class Standings {
  /** @type {Map<number, Rival>} */
  #rivals = new Map();
  #list;
  #variant;

  /** @param {HTMLElement} list @param {Variant} variant */
  constructor(list, variant) {
    this.#list = list;
    this.#variant = variant;
  }

  /** @param {Racer[]} racers In order; the field never changes once it has been shown. */
  show(racers, /** @type {number | null} */ me) {
    for (const [index, racer] of racers.entries()) {
      const rival =
        this.#rivals.get(racer.id) ?? new Rival(document.createElement("li"), this.#variant);
      this.#rivals.set(racer.id, rival);
      rival.show(racer);
      setAttribute(rival.element, "data-own", racer.id === me);
      const there = this.#list.children.item(index);
      if (there !== rival.element) this.#list.insertBefore(rival.element, there);
    }
  }
}
