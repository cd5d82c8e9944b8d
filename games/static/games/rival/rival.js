// Someone else's progress: the outline of their pyramid, and never a card.
/** @import { Variant } from "../rules.js" */

import { interpolate, pgettext } from "../../site/js/i18n.js";
import { formatDuration } from "../../site/js/time.js";
import { append, setAttribute, setText } from "../dom.js";
import { rowOf, triangle } from "../rules.js";

/**
 * @typedef {object} RivalProgress
 * @property {string} name
 * @property {number} taken A bit for each cleared place.
 * @property {number} pass
 * @property {string | null} [status] A game's; active if left out.
 * @property {number | null} [time_ms] Of the clear, if it was timed.
 * @property {boolean} [connected] True if left out.
 * @property {number | null} [rank]
 */

const SVG = "http://www.w3.org/2000/svg";
const CELL = 6;

/** @type {Record<string, string>} */
const ENDINGS = {
  won: pgettext("rival", "cleared"),
  resigned: pgettext("rival", "gave up"),
  expired: pgettext("rival", "out of time"),
};

/** A mask has up to 45 bits, which is more than `>>` keeps. @param {number} mask @param {number} place */
const hasBit = (mask, place) => Math.floor(mask / 2 ** place) % 2 === 1;

/** @param {number[]} places @param {number} rows */
function bricks(places, rows) {
  const brick = (/** @type {number} */ place) => {
    const row = rowOf(place);
    const x = (place - triangle(row) + (rows - 1 - row) / 2) * CELL;
    return `M${x} ${row * CELL}h5v5h-5z`;
  };
  return places.map(brick).join("");
}

export class Rival {
  #variant;
  #places;
  #parts;

  /**
   * It needs `games/rival/rival.css`, and takes its size from `--outline-size`.
   * @param {HTMLElement} element An empty one, to draw in.
   * @param {Variant} variant
   */
  constructor(element, variant) {
    this.element = element;
    this.#variant = variant;
    this.#places = [...Array(triangle(variant.rows)).keys()];
    element.classList.add("rival");
    const outline = element.appendChild(document.createElementNS(SVG, "svg"));
    const side = variant.rows * CELL - 1;
    outline.setAttribute("viewBox", `0 0 ${side} ${side}`);
    outline.setAttribute("aria-hidden", "true");
    const [whole, left] = ["rival-whole", "rival-left"].map((name) => {
      const path = outline.appendChild(document.createElementNS(SVG, "path"));
      path.classList.add(name);
      return path;
    });
    whole.setAttribute("d", bricks(this.#places, variant.rows));
    const title = append("p", "rival-title", element);
    const line = append("p", "rival-line", element);
    this.#parts = {
      left,
      rank: append("span", "rival-rank", title),
      name: append("bdi", "rival-name", title),
      score: append("b", "rival-score", line),
      note: append("span", "rival-note", line),
    };
  }

  /** @param {RivalProgress} progress */
  show({ name, taken, pass, status, time_ms = null, connected = true, rank = null }) {
    const parts = this.#parts;
    const left = this.#places.filter((place) => !hasBit(taken, place));
    const total = this.#places.length;
    const playing = !ENDINGS[status ?? ""];
    setAttribute(parts.left, "d", bricks(left, this.#variant.rows));
    setText(parts.rank, rank === null ? "" : `${rank} `);
    setText(parts.name, name);
    if (time_ms === null) {
      setText(parts.score, `${total - left.length}/${total} `);
      const doing = connected
        ? interpolate(pgettext("rival", "pass %(pass)s"), { pass })
        : pgettext("rival", "away");
      setText(parts.note, ENDINGS[status ?? ""] ?? doing);
    } else {
      setText(parts.score, `${formatDuration(time_ms, 1)} `);
      setText(parts.note, ENDINGS.won);
    }
    const hasWon = time_ms !== null || status === "won";
    const state = hasWon ? "won" : !playing ? "out" : connected ? "playing" : "away";
    setAttribute(this.element, "data-state", state);
  }
}
