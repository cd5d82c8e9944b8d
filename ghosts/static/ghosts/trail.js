// The ghost's progress, fetched a few seconds ahead and played out on the server's clock.
import { fetchRetrying } from "../site/js/retrying.js";

/**
 * @typedef {{ at_ms: number, taken: number, pass_number: number }} Step
 * @typedef {{ at_ms: number, status: string, is_timed: boolean }} End
 * @typedef {{ elapsed_ms: number, until_ms: number, steps: Step[], end: End | null }} TrailWindow
 * @typedef {object} Sighting
 * @property {number} taken
 * @property {number} pass
 * @property {string} status
 * @property {number | null} time_ms
 * @property {boolean} connected False once the steps that were fetched have run out.
 */

const TICK_MS = 100;
const FETCH_EVERY_MS = 2000;
const FETCH_TIMEOUT_MS = 8000;

export class Trail {
  /** @type {TrailWindow | null} */
  #known = null;
  /** When the player's clock started, by `performance.now()`. */
  #startedAt = Infinity;
  #stopped = false;
  #address;
  #onSighting;

  /** @param {string} address @param {(sighting: Sighting) => void} onSighting */
  constructor(address, onSighting) {
    this.#address = address;
    this.#onSighting = onSighting;
  }

  /** Follow the ghost until its game ends, or until `stop`. */
  async follow() {
    const ticker = setInterval(() => this.#show(), TICK_MS);
    while (!this.#stopped) {
      await this.#fetch();
      await new Promise((resolve) => setTimeout(resolve, FETCH_EVERY_MS));
    }
    clearInterval(ticker);
  }

  stop() {
    this.#stopped = true;
  }

  async #fetch() {
    // The ghost shows as disconnected meanwhile. A few tries at a time, so that `stop` is heeded.
    const { ok, text } = await fetchRetrying(this.#address, {
      tries: 3,
      timeoutMs: FETCH_TIMEOUT_MS,
    });
    if (!ok) return;
    /** @type {TrailWindow} */
    const answer = JSON.parse(text);
    // A slow answer makes the start seem later, and so does a device that slept: keep the earliest.
    this.#startedAt = Math.min(this.#startedAt, performance.now() - answer.elapsed_ms);
    this.#known = answer;
    this.#show();
  }

  #show() {
    if (this.#stopped || !this.#known) return;
    const { steps, until_ms } = this.#known;
    const elapsed = performance.now() - this.#startedAt;
    const step = steps.findLast(({ at_ms }) => at_ms <= elapsed) ?? steps[0];
    const end = this.#known.end && this.#known.end.at_ms <= elapsed ? this.#known.end : null;
    this.#onSighting({
      taken: step.taken,
      pass: step.pass_number,
      status: end?.status ?? "active",
      time_ms: end?.status === "won" && end.is_timed ? end.at_ms : null,
      connected: elapsed <= until_ms,
    });
    if (end) this.stop();
  }
}
