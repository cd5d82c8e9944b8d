// The clock on the table. It only shows the server's time, and decides nothing.
import { formatDuration } from "../../site/js/time.js";
import { setText } from "../dom.js";

const TICK_MS = 200;

export class Clock {
  #startedAt = 0;
  /** @type {number | null} */
  #endsAt = null;
  #timer = 0;
  #element;
  #onTick;

  /** @param {HTMLElement} element @param {(remainingMs: number | null) => void} onTick */
  constructor(element, onTick) {
    this.#element = element;
    this.#onTick = onTick;
  }

  get #elapsedMs() {
    return performance.now() - this.#startedAt;
  }

  /** @param {number} elapsedMs @param {number | null} remainingMs */
  run(elapsedMs, remainingMs) {
    this.#startedAt = performance.now() - elapsedMs;
    this.#endsAt = remainingMs === null ? null : performance.now() + remainingMs;
    clearInterval(this.#timer);
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  stop(ms = this.#elapsedMs) {
    clearInterval(this.#timer);
    setText(this.#element, formatDuration(ms));
    this.#onTick(null);
  }

  #tick() {
    setText(this.#element, formatDuration(this.#elapsedMs));
    this.#onTick(this.#endsAt === null ? null : this.#endsAt - performance.now());
  }
}
