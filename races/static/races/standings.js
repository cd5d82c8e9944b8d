// Racers' outlines, leader first.
/** @import { Race, Racer } from "./feed.js" */
/** @import { Variant } from "../games/rules.js" */
import { setAttribute, setText } from "../games/dom.js";
import { Rival } from "../games/rival/rival.js";
import { find } from "../site/js/dom.js";
import { formatDuration } from "../site/js/time.js";
import { byRank } from "./words.js";

/** Among those with no card off, ranks would only say who has drawn least. @param {Race} race */
export const inOrder = (race) => [
  ...byRank(race).filter(({ cleared }) => cleared),
  ...race.racers.filter(({ cleared }) => !cleared).map((each) => ({ ...each, rank: null })),
];

export class RacerOutline extends Rival {
  #shown = "";

  /** @param {Racer} racer @param {number} decimals Of the race's times. */
  showRacer(racer, decimals) {
    const { name, taken, pass, status, time_ms, away, rank } = racer;
    const toShow = JSON.stringify([name, taken, pass, status, time_ms, away, rank, decimals]);
    if (toShow === this.#shown) return;
    this.#shown = toShow;
    // A program may race without the race's socket, and is not away.
    this.show({ ...racer, connected: !away });
    if (time_ms === null) return;
    const score = find(".rival-score", HTMLElement, this.element);
    setText(score, `${formatDuration(time_ms, decimals)} `);
  }
}

export class Standings {
  /** @type {Map<number, RacerOutline>} */
  #outlines = new Map();
  #list;
  #variant;

  /** @param {HTMLElement} list @param {Variant} variant */
  constructor(list, variant) {
    this.#list = list;
    this.#variant = variant;
  }

  /** @param {Racer[]} racers Some of the race's, in order. @param {Race} race */
  show(racers, { me, time_decimals }) {
    for (const [index, racer] of racers.entries()) {
      const outline =
        this.#outlines.get(racer.id) ??
        new RacerOutline(document.createElement("li"), this.#variant);
      this.#outlines.set(racer.id, outline);
      outline.showRacer(racer, time_decimals);
      setAttribute(outline.element, "data-own", racer.id === me);
      const there = this.#list.children.item(index);
      if (there !== outline.element) this.#list.insertBefore(outline.element, there);
    }
    while (this.#list.childElementCount > racers.length) this.#list.lastElementChild?.remove();
  }
}
