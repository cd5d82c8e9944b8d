// One canvas, of which each frame repaints only the parts that changed.
/** @import { Spot } from "./layout.js" */
import { append } from "../dom.js";

/**
 * @typedef {object} Figure Something to paint. One that changes is replaced by a new object.
 * @property {Spot} at
 * @property {{ x: number, y: number }} reach From its centre, in CSS pixels.
 * @property {number} z
 * @property {(context: CanvasRenderingContext2D) => void} paint About the origin, in the canvas's pixels.
 *
 * @typedef {[left: number, top: number, right: number, bottom: number]} Box
 */

/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** Boxes that cover these and do not overlap. @param {Box[]} boxes */
function merged(boxes) {
  /** @type {Box[]} */
  const apart = [];
  for (let box = boxes.pop(); box; box = boxes.pop()) {
    const [left, top, right, bottom] = box;
    const met = apart.findIndex((other) => overlap(other, [left, top, right, bottom]));
    if (met < 0) apart.push(box);
    else {
      const [[l, t, r, b]] = apart.splice(met, 1);
      boxes.push([Math.min(left, l), Math.min(top, t), Math.max(right, r), Math.max(bottom, b)]);
    }
  }
  return apart;
}

export class Surface {
  density = 1;
  #margin = 0;
  /** @type {Map<Figure, Box>} */
  #painted = new Map();
  #context;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.element = append("canvas", "pt-cards", parent);
    this.element.setAttribute("aria-hidden", "true");
    this.#context = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d"));
  }

  /** Blanks it. @param {number} width @param {number} height @param {number} margin All round. */
  resize(width, height, margin) {
    const { element } = this;
    this.density = devicePixelRatio;
    this.#margin = Math.round(margin * this.density);
    element.width = Math.round(width * this.density) + 2 * this.#margin;
    element.height = Math.round(height * this.density) + 2 * this.#margin;
    element.style.width = `${element.width / this.density}px`;
    element.style.height = `${element.height / this.density}px`;
    element.style.margin = `${-this.#margin / this.density}px`;
    this.#painted.clear();
  }

  /** @param {Figure[]} figures All that should show. */
  show(figures) {
    const before = this.#painted;
    figures.sort((a, b) => a.z - b.z);
    const now = new Map(figures.map((each) => [each, before.get(each) ?? this.#boxOf(each)]));
    const gone = [...before].filter(([figure]) => !now.has(figure));
    const come = [...now].filter(([figure]) => !before.has(figure));
    this.#painted = now;
    for (const box of merged([...gone, ...come].map(([, box]) => box))) this.#repaint(box);
  }

  /** On a whole pixel, so that a card at rest is copied and not resampled. @param {Spot} spot */
  #centre({ x, y }) {
    return [x, y].map((length) => Math.round(length * this.density) + this.#margin);
  }

  /** @param {Figure} figure @returns {Box} */
  #boxOf({ at, reach }) {
    const [x, y] = this.#centre(at);
    const [across, down] = [reach.x, reach.y].map((length) => Math.ceil(length * this.density) + 1);
    return [x - across, y - down, x + across, y + down];
  }

  /** @param {Box} box */
  #repaint(box) {
    const context = this.#context;
    const [left, top, right, bottom] = box;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.clearRect(left, top, right - left, bottom - top);
    for (const [figure, its] of this.#painted) {
      if (!overlap(box, its)) continue;
      const [x, y] = this.#centre(figure.at);
      context.save();
      context.translate(x, y);
      if (figure.at.turn) context.rotate((figure.at.turn * Math.PI) / 180);
      figure.paint(context);
      context.restore();
    }
    context.restore();
  }
}
