// A list that fills its box, column by column. A tile slides when its place changes.
import { append } from "../../games/dom.js";
import { bestGrid } from "./layout.js";

/**
 * @template T
 * @typedef {(element: HTMLElement) => (item: T) => void} Painter Prepares a tile, to be filled often.
 */

/** A tile that is no wider than this puts its outline above its name. */
const UPRIGHT_ASPECT = 3 / 2;

/** Tell the styles a box's size, since iOS 15 has no container queries. @param {HTMLElement} box */
export function measure(box) {
  const { clientWidth: width, clientHeight: height } = box;
  box.style.setProperty("--box-width", `${width}px`);
  box.style.setProperty("--box-height", `${height}px`);
  return { width, height };
}

/** @template {{ id: number | string }} T */
export class Tiles {
  /** @type {Map<T["id"], { element: HTMLElement, paint: (item: T) => void }>} */
  #tiles = new Map();
  #list;
  #painter;

  /** @param {HTMLElement} list @param {Painter<T>} painter */
  constructor(list, painter) {
    this.#list = list;
    this.#painter = painter;
  }

  /** @param {T[]} items @param {number} aspect Of a tile. @param {number} room For this many. */
  show(items, aspect, room = items.length) {
    const list = this.#list;
    const { width, height } = measure(list);
    const { columns, rows } = bestGrid(room, width / height, aspect);
    list.toggleAttribute("data-upright", width / columns / (height / rows) <= UPRIGHT_ASPECT);
    list.style.setProperty("--columns", String(columns));
    list.style.setProperty("--rows", String(rows));
    const ids = new Set(items.map(({ id }) => id));
    for (const [id, { element }] of this.#tiles) {
      if (ids.has(id)) continue;
      element.remove();
      this.#tiles.delete(id);
    }
    for (const [index, item] of items.entries()) {
      const { element, paint } = this.#tiles.get(item.id) ?? this.#add(item.id);
      // Moving the element itself would cut its slide short.
      element.style.setProperty("--column", String(Math.floor(index / rows)));
      element.style.setProperty("--row", String(index % rows));
      paint(item);
    }
  }

  /** @param {T["id"]} id */
  #add(id) {
    const element = append("li", "screen-tile", this.#list);
    const tile = { element, paint: this.#painter(append("div", "", element)) };
    this.#tiles.set(id, tile);
    return tile;
  }
}
