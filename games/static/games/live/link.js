// A websocket that comes back by itself, and notices when it has silently died.

import { gettext, interpolate, language } from "../../site/js/i18n.js";
import { reloadIfUpgraded } from "../../site/js/release.js";

/**
 * @typedef {"connecting" | "open" | "lost" | "blocked" | "limited" | "refused"} LinkState
 * @typedef {object} LinkListener
 * @property {(message: any) => void} message
 * @property {(state: LinkState) => void} change
 * @property {() => Promise<boolean>} isRefused A browser does not say why a handshake failed.
 */

const CLOSE_REFUSED = 4403;
const CLOSE_LIMITED = 4429;
const RETRY_MS = { first: 250, limited: 3000, longest: 8000 };
const FAILURES_BEFORE_ASKING_WHY = 3;
/** Times that the site answers by HTTP between failed handshakes, before the fault is clear. */
const ANSWERS_BEFORE_BLOCKED = 3;
/** A link that opens only to fail again, as when the database cannot write, is not mended. */
const STEADY_AFTER_MS = 3000;
const PING_AFTER_MS = 10_000;
const ANSWER_WITHIN_MS = 6000;

const contact = globalThis.document?.querySelector("meta[name=contact]")?.getAttribute("content");
export const BLOCKED = contact
  ? interpolate(
      gettext(
        "Playing needs websockets, but a proxy or a firewall is not passing them on. Try another network, or tell whoever runs this site: %(contact)s",
      ),
      { contact },
    )
  : gettext(
      "Playing needs websockets, but a proxy or a firewall is not passing them on. Try another network, or tell whoever runs this site.",
    );

export class Link {
  /** @type {LinkState} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #hasOpened = false;
  #httpAnswers = 0;
  #changedAt = 0;
  #closed = false;
  #awaitingAnswer = false;
  /** The one thing due next: a ping, giving up on an answer, or another try. */
  #timer = 0;
  #url;
  #listener;

  /** @param {string} path @param {LinkListener} listener */
  constructor(path, listener) {
    this.#url = new URL(path, location.origin.replace(/^http/, "ws"));
    // English is what a handshake that names no language gets.
    if (language !== "en") this.#url.searchParams.set("language", language);
    this.#listener = listener;
    addEventListener("online", () => this.retryNow());
    addEventListener("offline", () => this.send({ type: "ping" }));
    this.#connect();
  }

  /** @param {{ type: string, [field: string]: unknown }} message @returns {boolean} Whether it left. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (!this.#awaitingAnswer) this.#expectAnswer();
    return true;
  }

  retryNow() {
    const isDown = this.state === "lost" || this.state === "blocked";
    if (isDown && !this.#socket && !this.#closed) this.#connect();
  }

  close() {
    this.#closed = true;
    this.#abandon();
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #expectAnswer() {
    this.#awaitingAnswer = true;
    // A hint may take longer than this, so silence is first met with a ping.
    this.#after(ANSWER_WITHIN_MS / 3, () => {
      this.send({ type: "ping" });
      this.#after(ANSWER_WITHIN_MS, () => this.#lose());
    });
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#expectAnswer();
    // A socket that is about to be refused opens too, so only an answer proves the link.
    socket.onopen = () => {
      this.#hasOpened = true;
      this.send({ type: "ping" });
    };
    socket.onclose = ({ code }) => this.#lose(code);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#awaitingAnswer = false;
      this.#after(PING_AFTER_MS, () => this.send({ type: "ping" }));
      if (message.type !== "error") this.#become("open");
      this.#listener.message(message);
    };
  }

  #abandon() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  /** @param {number} [code] */
  #lose(code) {
    this.#abandon();
    if (code === CLOSE_REFUSED) {
      this.#become("refused");
      return;
    }
    const lasted = performance.now() - this.#changedAt;
    if (this.state === "open" && lasted > STEADY_AFTER_MS) this.#failures = 0;
    const limited = code === CLOSE_LIMITED;
    const backoff = (limited ? RETRY_MS.limited : RETRY_MS.first) * 2 ** this.#failures++;
    // The jitter keeps a restarted server from being met by every player at once.
    const delay = Math.min(backoff, RETRY_MS.longest) * (0.75 + Math.random() / 2);
    this.#after(delay, () => this.#connect());
    const blocked = !this.#hasOpened && this.#httpAnswers >= ANSWERS_BEFORE_BLOCKED;
    this.#become(limited ? "limited" : blocked ? "blocked" : "lost");
    if (!this.#hasOpened && navigator.onLine) this.#tryHttp();
    if (this.#failures % FAILURES_BEFORE_ASKING_WHY === 0 && navigator.onLine) {
      this.#listener.isRefused().then((refused) => refused && this.#lose(CLOSE_REFUSED));
    }
  }

  async #tryHttp() {
    const answer = await fetch("/healthz").catch(() => null);
    this.#httpAnswers = answer?.ok ? this.#httpAnswers + 1 : 0;
  }

  /** @param {LinkState} state */
  #become(state) {
    if (state === this.state) return;
    if (state === "open" && this.state !== "connecting") reloadIfUpgraded();
    this.state = state;
    this.#changedAt = performance.now();
    this.#listener.change(state);
  }
}
