// Tiles that take turns, where showing them all at once would make them too small to read.
/** @import { Painter } from "./tiles.js" */
import { append } from "../../games/dom.js";
import { find } from "../../site/js/dom.js";
import { pageOf } from "./layout.js";
import { Tiles } from "./tiles.js";

/** A long list turns sooner, to get round within a minute's break. */
const TURN_MS = { longest: 6000, shortest: 4000, all: 50_000 };

/** @template {{ id: number | string }} T */
export class Pages {
  #began = performance.now();
  #root;
  #tiles;
  #dots;

  /** @param {HTMLElement} root From `_pages.html`. @param {Painter<T>} painter */
  constructor(root, painter) {
    this.#root = root;
    this.#tiles = new Tiles(find(".screen-tiles", HTMLElement, root), painter);
    this.#dots = find(".screen-dots", HTMLElement, root);
  }

  restart() {
    this.#began = performance.now();
  }

  /** @param {T[]} all @param {number} most On a page. @param {number} aspect Of a tile. */
  show(all, most, aspect) {
    this.#root.hidden = !all.length;
    const share = (TURN_MS.all * most) / all.length;
    const turnMs = Math.max(TURN_MS.shortest, Math.min(share, TURN_MS.longest));
    const turn = Math.floor((performance.now() - this.#began) / turnMs);
    const { items, page, pages, size } = pageOf(all, most, turn);
    if (this.#dots.childElementCount !== pages) {
      this.#dots.replaceChildren();
      for (let dot = 0; dot < pages; dot++) append("span", "", this.#dots);
    }
    for (const [index, dot] of [...this.#dots.children].entries()) {
      dot.classList.toggle("current", index === page);
    }
    this.#tiles.show(items, aspect, size);
  }
}
