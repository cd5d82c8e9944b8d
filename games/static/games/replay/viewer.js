// A finished game on the table, to be played back, stepped through or driven by a review.
/** @import { Position } from "../rules.js" */

import { find } from "../../site/js/dom.js";
import { gettext, interpolate, locale, pgettext } from "../../site/js/i18n.js";
import { formatDuration } from "../../site/js/time.js";
import { onActions, part, setAttribute, setText } from "../dom.js";
import { Playthrough } from "../rules.js";
import { returnFocusTo, shortcutOf } from "../shortcuts.js";
import { Table } from "../table/table.js";
import { moveInWords, passLine } from "../table/words.js";

/**
 * @typedef {object} GameRecord
 * @property {string} variant
 * @property {(string | null)[]} deck
 * @property {string[]} moves
 * @property {number[]} [times_ms]
 *
 * @typedef {{ highlight?: string | null, tone?: "good" | "bad" }} Emphasis
 */

const SPEEDS = [1, 2, 4, 8, 0.5];
/** Playback follows the player's own pace, within these bounds. */
const PAUSE_MS = { least: 120, untimed: 700, most: 2500 };

/**
 * Show a record on the markup of `games/_replay.html`.
 * @param {HTMLElement} root The element of class `replay`.
 * @param {GameRecord} record
 * @param {{ onStep?: (index: number) => void }} [callbacks] `onStep` follows every change of index.
 */
export const mountReplay = (root, record, callbacks = {}) =>
  new ReplayViewer(root, record, callbacks);

export class ReplayViewer {
  /** How many entries of the log have been played. */
  index = 0;
  /** @type {{ position: Position, moveCount: number }[]} */
  #frames;
  #speed = SPEEDS[0];
  #timer = 0;
  #playing = false;
  #root;
  #record;
  #callbacks;
  #scrubber;

  /** @param {HTMLElement} root @param {GameRecord} record @param {{ onStep?: (index: number) => void }} callbacks */
  constructor(root, record, callbacks) {
    this.#root = root;
    this.#record = record;
    this.#callbacks = callbacks;
    const playthrough = new Playthrough(record.variant, record.deck);
    const frame = () => ({ position: playthrough.position, moveCount: playthrough.moveCount });
    this.#frames = [frame()];
    for (const move of record.moves) if (playthrough.play(move)) this.#frames.push(frame());
    this.length = this.#frames.length - 1;
    this.table = new Table(part(root, "table"));
    this.#scrubber = find("input[type=range]", HTMLInputElement, root);
    this.#scrubber.max = String(this.length);
    this.#listen();
    this.#show(0, {});
  }

  /**
   * Pause on the position after `index` entries of the log.
   * @param {number} index
   * @param {Emphasis} [emphasis] The move to light up there; unless named, the one played next.
   */
  goTo(index, emphasis = {}) {
    this.pause();
    this.#step(index, emphasis);
  }

  play() {
    if (this.index === this.length) this.#step(0, {});
    this.#setPlaying(this.length > 0);
  }

  pause() {
    this.#setPlaying(false);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    setAttribute(this.#root, "data-playing", playing);
    part(this.#root, "toggle").ariaLabel = playing
      ? pgettext("replay", "Pause")
      : pgettext("replay", "Play");
    // Spoken while stepping, but a running commentary would only pile up.
    part(this.#root, "caption").ariaLive = playing ? "off" : "polite";
    clearTimeout(this.#timer);
    if (!playing) return;
    const times = this.#record.times_ms;
    const thought = times ? times[this.index] - (times[this.index - 1] ?? 0) : PAUSE_MS.untimed;
    const pause = Math.min(PAUSE_MS.most, Math.max(PAUSE_MS.least, thought));
    this.#timer = setTimeout(() => {
      this.#step(this.index + 1, {});
      this.#setPlaying(this.index < this.length);
    }, pause / this.#speed);
  }

  #listen() {
    const actions = {
      first: () => this.goTo(0),
      back: () => this.goTo(this.index - 1),
      toggle: () => (this.#playing ? this.pause() : this.play()),
      forward: () => this.goTo(this.index + 1),
      last: () => this.goTo(this.length),
      speed: () => {
        this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
        setText(part(this.#root, "speed"), `${this.#speed.toLocaleString(locale)}×`);
        this.#setPlaying(this.#playing);
      },
    };
    onActions(this.#root, actions);
    this.#scrubber.addEventListener("input", () => this.goTo(this.#scrubber.valueAsNumber));
    /** @type {Record<string, () => void>} */
    const keys = {
      arrowleft: actions.back,
      arrowright: actions.forward,
      home: actions.first,
      end: actions.last,
      " ": actions.toggle,
    };
    document.addEventListener("keydown", (event) => {
      const key = shortcutOf(event);
      const pressesButton = key === " " && document.activeElement?.matches("button, summary");
      if (!(key in keys) || pressesButton) return;
      event.preventDefault();
      keys[key]();
    });
    this.table.element.tabIndex = -1;
    returnFocusTo(this.table.element, this.#root.closest(".table-page") ?? this.#root);
  }

  /** @param {number} index @param {Emphasis} emphasis */
  #step(index, emphasis) {
    const before = this.index;
    this.#show(Math.max(0, Math.min(this.length, Math.trunc(index) || 0)), emphasis);
    if (this.index !== before) this.#callbacks.onStep?.(this.index);
  }

  /** @param {number} index @param {Emphasis} emphasis */
  #show(index, { highlight, tone }) {
    this.index = index;
    const { position, moveCount } = this.#frames[index];
    const { moves, times_ms: times } = this.#record;
    const move = highlight === undefined ? (moves[index] ?? null) : highlight;
    this.table.show(position);
    this.table.highlight(move, tone);
    setAttribute(this.table.element, "data-status", position.won ? "won" : "active");
    const ending = position.won ? gettext("Pyramid cleared") : gettext("The game ended here");
    const caption = move ? moveInWords(position, move) : index === this.length ? ending : "";
    setText(part(this.#root, "caption"), caption);
    setText(part(this.#root, "clock"), times ? formatDuration(times[index - 1] ?? 0) : "–");
    setText(part(this.#root, "moves"), String(moveCount));
    setText(part(this.#root, "pass"), passLine(position));
    this.#scrubber.value = String(index);
    this.#scrubber.ariaValueText = interpolate(gettext("Step %(step)s of %(steps)s"), {
      step: index,
      steps: this.length,
    });
  }
}
