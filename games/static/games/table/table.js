// The table shows a position in whatever box it is given. It knows nothing of the network or of
// input, so it serves play, replay and review alike.
/** @import { Place, Position } from "../rules.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Target } from "./targets.js" */
import { getPref, watchPref } from "../../site/js/prefs.js";
import { afterPaint, setAttribute } from "../dom.js";
import { placesOf } from "../rules.js";
import { Cards } from "./cards.js";
import { layOut } from "./layout.js";
import { Targets } from "./targets.js";

const PREFS = /** @type {const} */ (["hand", "theme", "contrast", "print", "deck", "values"]);

export class Table {
  /** @type {Position | null} */
  position = null;
  /** @type {Layout | null} */
  layout = null;
  /** The card that waits for its partner. @type {Place | null} */
  marked = null;

  /** @param {HTMLElement} element @param {{ interactive?: boolean }} [options] */
  constructor(element, { interactive = false } = {}) {
    this.element = element;
    element.classList.add("pt-table");
    setAttribute(element, "data-interactive", interactive);
    this.cards = new Cards(element);
    this.targets = new Targets(element, interactive);
    new ResizeObserver(() => {
      const { width, height } = this.layout ?? {};
      if (width !== element.clientWidth || height !== element.clientHeight) this.#arrange();
    }).observe(element);
    const arrange = () => this.#arrange();
    for (const name of PREFS) watchPref(name, arrange);
    matchMedia("(forced-colors: active)").addEventListener("change", arrange);
    this.cards.back.addEventListener("load", arrange);
    // A phone may take back the memory of a page that is out of sight.
    this.cards.element.addEventListener("contextrestored", arrange);
    this.#followDensity();
  }

  /** A window that moves to another screen keeps its size, but not its pixels. */
  #followDensity() {
    const changed = () => {
      this.#arrange();
      this.#followDensity();
    };
    const density = matchMedia(`(-webkit-device-pixel-ratio: ${devicePixelRatio})`);
    density.addEventListener("change", changed, { once: true });
  }

  /**
   * Show a position, gliding from the last one. Any mark or highlight goes.
   * @param {Position} position @param {{ deal?: boolean }} [options] `deal` flies the pyramid in.
   */
  show(position, { deal = false } = {}) {
    const before = this.position;
    this.mark(null);
    this.highlight(null);
    this.position = position;
    setAttribute(this.element, "data-cleared", position.won);
    if (before?.variant !== position.variant) this.#arrange();
    else {
      const leaving = position.taken.slice(before.taken.length);
      if (leaving.length <= 2) for (const index of leaving) this.cards.glint(index);
      this.refresh();
    }
    if (deal && this.layout) this.cards.deal(this.layout);
  }

  /** Show the same position again, once more of its deck is known. */
  refresh() {
    if (!this.position || !this.layout) return;
    this.cards.show(this.position, this.layout);
    afterPaint(() => this.showTargets());
  }

  /** They follow the cards by a frame, unless something cannot wait for them. */
  showTargets() {
    if (this.position && this.layout) this.targets.show(this.position, this.layout);
  }

  #arrange() {
    if (!this.position) return;
    const { clientWidth, clientHeight, style } = this.element;
    setAttribute(this.element, "data-variant", this.position.variant.key);
    const mirrored = getPref("hand") === "left";
    this.layout = layOut(this.position.variant, clientWidth, clientHeight, mirrored);
    style.setProperty("--card", `${this.layout.cardWidth}px`);
    style.setProperty("--pile", `${this.layout.cardWidth * this.layout.stock.scale}px`);
    this.targets.arrange(this.position, this.layout);
    this.showTargets();
    this.cards.arrange(this.position, this.layout);
  }

  /** @param {Place[]} places */
  #indexes(places) {
    return places.flatMap((place) => this.position?.freeIndex(place) ?? []);
  }

  /** @param {Place | null} place */
  mark(place) {
    if (this.marked !== null) this.targets.get(this.marked)?.removeAttribute("aria-pressed");
    if (place !== null) this.targets.get(place)?.setAttribute("aria-pressed", "true");
    this.marked = place;
    this.cards.flag("marked", this.#indexes(place === null ? [] : [place]));
  }

  /**
   * Light up the cards of a move, or the stock for a draw or redeal.
   * @param {string | null} move @param {"good" | "bad"} [tone]
   */
  highlight(move, tone = "good") {
    for (const lit of this.targets.element.querySelectorAll("[data-lit]")) {
      lit.removeAttribute("data-lit");
    }
    if (move === null) return;
    /** @type {Target[]} */
    const targets = move === "d" || move === "r" ? ["stock"] : placesOf(move);
    for (const target of targets) this.targets.get(target)?.setAttribute("data-lit", tone);
  }

  /** @param {Place[]} places */
  shake(...places) {
    for (const place of places) {
      const index = typeof place === "number" ? place : this.position?.freeIndex(place);
      if (typeof index === "number") this.cards.shake(index);
    }
  }
}
