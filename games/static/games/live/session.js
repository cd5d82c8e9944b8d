// One game, kept in step with the server: moves are played here first, and sent until acknowledged.
/** @import { Deck } from "../rules.js" */
/** @import { LinkState } from "./link.js" */
import { fetchRetrying } from "../../site/js/retrying.js";
import { afterPaint } from "../dom.js";
import { Playthrough } from "../rules.js";
import { Link } from "./link.js";
import { lateInWords, recallUnsent, rememberUnsent } from "./unsent.js";

/**
 * @typedef {object} State The socket's `state` message.
 * @property {string} variant
 * @property {Deck} cards
 * @property {string[]} moves
 * @property {string} status
 * @property {string} standing
 * @property {boolean} assisted
 * @property {string | null} date
 * @property {number} elapsed_ms
 * @property {number | null} remaining_ms
 * @property {number} epoch
 *
 * @typedef {{ status: string, time_ms: number | null, timed: boolean, move_count: number, standing: string, late: string }} Result
 *   The socket's `result`. `late` tells of any moves played here that came after the end.
 * @typedef {{ seq: number, status: string, move: string | null, undos?: number | null, never_winnable?: boolean, standing?: string }} Hint
 * @typedef {{ code: string, message: string }} Refusal
 *
 * @typedef {object} SessionListener
 * @property {(state: State, change: "first" | "none" | "moved" | "overruled") => void} state
 *   The table is as it was, has moved on elsewhere, or has lost moves that were played here.
 * @property {(revealed: number[]) => void} ack
 * @property {(result: Result) => void} result
 * @property {(hint: Hint) => void} hint
 * @property {(error: Refusal) => void} error
 * @property {(state: LinkState) => void} link
 *
 * @typedef {Omit<Session, "link"> & { link: Pick<Link, "state" | "close"> }} GameSession
 *   What a table asks of a session, which a game without a server can give too.
 */

/** @param {string[]} log @param {string[]} start */
const beginsWith = (log, start) => start.every((move, at) => log[at] === move);

export class Session {
  /** @type {Playthrough | null} */
  playthrough = null;
  /** @type {State | null} */
  state = null;
  /** @type {Result | null} */
  result = null;
  /** How much of the log the server has committed. */
  #acked = 0;
  /** Whether this socket has had its `state`, without which moves cannot be sent. */
  #inStep = false;
  /** @type {Refusal | null} The `reject` that the next `state` follows. */
  #rejection = null;
  #late = "";
  #gameId;
  #listener;

  /** @param {string} gameId @param {SessionListener} listener */
  constructor(gameId, listener) {
    this.#gameId = gameId;
    this.#listener = listener;
    this.link = new Link(`/ws/games/${gameId}/`, {
      message: (message) => this.#receive(message),
      isRefused: async () => {
        // The link does its own trying again.
        const { status } = await fetchRetrying(`/games/${gameId}/facts/`, {
          method: "HEAD",
          tries: 1,
        });
        return status === 403 || status === 404;
      },
      change: (state) => {
        if (state !== "open") this.#inStep = false;
        listener.link(state);
      },
    });
    // Another tab or device may have played meanwhile, and a sleeping device's clock stands still.
    document.addEventListener("visibilitychange", () => document.hidden || this.sync());
    addEventListener("focus", () => this.sync());
  }

  get active() {
    return this.state?.status === "active" && !this.result && this.link.state !== "refused";
  }

  /** How many moves have yet to be acknowledged. */
  get unsaved() {
    return (this.playthrough?.log.length ?? 0) - this.#acked;
  }

  sync() {
    if (!this.ask("sync")) this.link.retryNow();
  }

  /** @param {"hint" | "resign" | "sync"} type @returns {boolean} Whether it could be sent. */
  ask(type) {
    return this.#inStep && this.link.send({ type });
  }

  /** @param {string[]} moves @returns {string[]} Those that were legal. */
  play(moves) {
    const played = moves.filter((move) => {
      if (!this.active || !this.playthrough?.play(move)) return false;
      this.#send(this.playthrough.log.length);
      return true;
    });
    if (played.length) this.#storeSoon();
    return played;
  }

  /** Writing is slow, so a move that is on its way to the server shows first. */
  #storeSoon() {
    if (!this.#inStep) this.#store();
    else {
      afterPaint(() => {
        if (this.active) this.#store();
      });
    }
  }

  /** @param {number} seq */
  #send(seq) {
    const move = this.playthrough?.log[seq - 1];
    if (this.#inStep) this.link.send({ type: "move", seq, move, epoch: this.state?.epoch });
  }

  get #played() {
    return { log: this.playthrough?.log ?? [], won: this.playthrough?.position.won ?? false };
  }

  #store() {
    rememberUnsent(this.#gameId, this.unsaved > 0 ? this.#played : null);
  }

  /** @param {any} message */
  #receive(message) {
    switch (message.type) {
      case "state":
        this.#adopt(message);
        break;
      case "ack":
        this.#acknowledge(message);
        break;
      case "reject":
        this.#inStep = false;
        this.#rejection = message;
        break;
      case "result":
        this.#finish(message);
        break;
      case "hint":
        if (this.state && message.standing) {
          Object.assign(this.state, { standing: message.standing, assisted: true });
        }
        this.#listener.hint(message);
        break;
      case "error":
        this.#listener.error(message);
    }
  }

  /** Take the server's word, then replay on top of it whatever it has not had yet. @param {State} state */
  #adopt(state) {
    const shown = this.playthrough?.log;
    const rejection = this.#rejection;
    // Left by this page before a reload, or by another tab that had no connection.
    const stored = recallUnsent(this.#gameId);
    const ours = beginsWith(stored.log, shown ?? []) ? stored : this.#played;
    const follows = beginsWith(ours.log, state.moves);
    const playthrough = Playthrough.replay(state.variant, state.cards, state.moves);
    if (state.status === "active" && !rejection && follows) {
      ours.log.slice(state.moves.length).every((move) => playthrough.play(move));
    }
    this.playthrough = playthrough;
    this.state = state;
    this.#acked = state.moves.length;
    this.#inStep = true;
    this.#rejection = null;
    for (let seq = this.#acked + 1; seq <= playthrough.log.length; seq++) this.#send(seq);
    this.#late = follows && state.status !== "active" ? lateInWords(ours, this.#acked) : "";
    // Late moves stay stored, so that they are told of again wherever the result is next shown.
    if (!this.#late) this.#store();

    if (!shown) this.#listener.state(state, "first");
    else if (!beginsWith(playthrough.log, shown)) this.#listener.state(state, "overruled");
    else this.#listener.state(state, playthrough.log.length > shown.length ? "moved" : "none");
    if (rejection?.code === "too_long") this.#listener.error(rejection);
  }

  /** @param {{ seq: number, revealed: Record<string, string> }} ack */
  #acknowledge({ seq, revealed }) {
    const deck = this.playthrough?.position.deck;
    if (!deck) return;
    this.#acked = Math.max(this.#acked, seq);
    if (this.unsaved === 0) this.#store();
    const indexes = Object.keys(revealed)
      .map(Number)
      .filter((index) => !deck[index]);
    for (const index of indexes) deck[index] = revealed[index];
    this.#listener.ack(indexes);
  }

  /** @param {Result} result */
  #finish(result) {
    if (this.result) return;
    const shownAsItEnded =
      this.unsaved === 0 && (result.status === "won") === this.playthrough?.position.won;
    // The game ended elsewhere or under moves in flight: the result comes again after the state.
    if (!shownAsItEnded && this.state?.status === "active" && this.ask("sync")) return;
    this.result = { ...result, late: this.#late };
    this.link.close();
    if (!this.#late) rememberUnsent(this.#gameId, null);
    this.#listener.result(this.result);
  }
}
