// What a finger, the keyboard and a screen reader meet: a still, named element over each place.
/** @import { Place, Position } from "../rules.js" */
/** @import { Layout, Spot } from "./layout.js" */
import { pgettext } from "../../site/js/i18n.js";
import { append, setAttribute, setText } from "../dom.js";
import { placeLabel, stockLabel } from "./words.js";

/** @typedef {Place | "stock"} Target A place, or what draws and redeals. */

const RECYCLE =
  '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 11a8 8 0 0 1 14.5-3.700M19.5 3v5h-5M20 13a8 8 0 0 1-14.5 3.700M4.5 21v-5h5"/></svg>';
const DRAW = '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 12h15m-6-6 6 6-6 6"/></svg>';

/** The icon and the word on the stock, by its look. @type {Record<string, string[]>} */
const STOCK_FACES = {
  button: [DRAW, pgettext("on the table", "DRAW")],
  redeal: [RECYCLE, pgettext("on the table", "REDEAL")],
};
const SLOT_LABELS = {
  stock: "",
  waste: pgettext("on the table", "WASTE"),
  taken: pgettext("on the table", "TAKEN"),
};

/** @param {HTMLElement} element @param {Spot} spot @param {Layout} layout */
function cover(element, { x, y, scale }, layout) {
  const [width, height] = [layout.cardWidth * scale, layout.cardHeight * scale];
  element.style.left = `${x - width / 2}px`;
  element.style.top = `${y - height / 2}px`;
  element.style.width = `${width}px`;
  element.style.height = `${height}px`;
}

export class Targets {
  /** @type {Map<Target, HTMLElement>} */
  #elements = new Map();
  /** What each element last showed, so that a move rewrites only a few. @type {WeakMap<Element, string>} */
  #shown = new WeakMap();
  #stockLook = "";
  #interactive;
  #slots;
  #count;

  /** @param {HTMLElement} parent @param {boolean} interactive */
  constructor(parent, interactive) {
    this.#interactive = interactive;
    this.#slots = /** @type {const} */ (["stock", "waste", "taken"]).map((pile) => ({
      pile,
      element: append("div", `pt-slot pt-slot-${pile}`, parent),
    }));
    for (const { pile, element } of this.#slots) {
      element.textContent = SLOT_LABELS[pile];
      element.setAttribute("aria-hidden", "true");
    }
    this.element = append("div", "pt-targets", parent);
    this.#count = append("div", "pt-count", parent);
    this.#count.setAttribute("aria-hidden", "true");
  }

  /** @param {Target} target */
  get(target) {
    return this.#elements.get(target);
  }

  /** The target that an event came from. @param {EventTarget | null} node */
  of(node) {
    for (const [target, element] of this.#elements) {
      if (node instanceof Node && element.contains(node)) return target;
    }
    return null;
  }

  /** @param {Position} position @param {Layout} layout */
  arrange({ variant }, layout) {
    /** @type {Target[]} */
    const targets = [...layout.pyramid.keys(), "stock", "w"];
    if (variant.openStock) targets.push("s");
    if (targets.length !== this.#elements.size) {
      this.element.replaceChildren();
      this.#elements = new Map(targets.map((target) => [target, this.#make(target)]));
    }
    for (const [target, element] of this.#elements) {
      const pile = target === "w" ? layout.waste : layout.stock;
      cover(element, typeof target === "number" ? layout.pyramid[target] : pile, layout);
    }
    for (const { pile, element } of this.#slots) cover(element, layout[pile], layout);
    this.#count.style.left = `${layout.stock.x}px`;
    this.#count.style.top = `${layout.stock.y + (layout.cardHeight * layout.stock.scale) / 2}px`;
    this.#stockLook = "";
  }

  /** @param {Target} target */
  #make(target) {
    const element = append(this.#interactive ? "button" : "span", "pt-target", this.element);
    if (element instanceof HTMLButtonElement) element.type = "button";
    else element.setAttribute("role", "img");
    element.dataset.place = String(target);
    return element;
  }

  /** @param {Position} position @param {Layout} layout */
  show(position, layout) {
    this.#showStock(position, layout);
    for (const [target, element] of this.#elements) {
      if (target === "stock") {
        setAttribute(element, "hidden", position.won);
        setAttribute(element, "aria-label", stockLabel(position));
        continue;
      }
      const free = position.freeIndex(target) !== null;
      const there = !position.won && (typeof target === "number" ? position.holds(target) : free);
      const card = typeof target === "number" ? position.deck[target] : position.cardAt(target);
      const shown = `${there} ${free} ${card}`;
      if (this.#shown.get(element) === shown) continue;
      this.#shown.set(element, shown);
      setAttribute(element, "hidden", !there);
      setAttribute(element, "data-card", there && card);
      setAttribute(element, "data-free", there && free);
      if (!there) continue;
      setAttribute(element, "aria-label", placeLabel(position, target));
      if (!this.#interactive) continue;
      setAttribute(element, "tabindex", free ? "0" : "-1");
      setAttribute(element, "aria-disabled", !card && "true");
    }
  }

  /** The stock's count and its button. @param {Position} position @param {Layout} layout */
  #showStock(position, layout) {
    const element = this.#elements.get("stock");
    setText(this.#count, position.stockSize && !position.won ? String(position.stockSize) : "");
    const draw = position.variant.openStock ? "button" : "pile";
    const look = { d: draw, r: "redeal", none: "spent" }[position.stockMove ?? "none"];
    if (!element || look === this.#stockLook) return;
    this.#stockLook = look;
    element.dataset.look = look;
    const [icon = "", word = ""] = STOCK_FACES[look] ?? [];
    element.innerHTML = icon;
    element.append(word);
    cover(element, look === "button" ? layout.drawButton : layout.stock, layout);
  }
}
