// A game with no server: what `Session` is to a table, on what the device has saved.
/** @import { LinkState } from "../games/live/link.js" */
/** @import { Result, SessionListener, State } from "../games/live/session.js" */
/** @import { SavedGame } from "./saved_game.js" */
import { Playthrough, triangle, VARIANTS } from "../games/rules.js";
import { gettext } from "../site/js/i18n.js";
import { savedGame, saveGame } from "./saved_game.js";

export class LocalSession {
  /** @type {Playthrough | null} */
  playthrough = null;
  /** @type {State | null} */
  state = null;
  /** @type {Result | null} */
  result = null;
  /** @type {{ state: LinkState, close(): void }} */
  link = { state: "open", close() {} };
  unsaved = 0;
  /** The clock runs only while the game is in view. @type {number | null} */
  #runningSince = null;
  #storageWorks = true;
  #variant;
  #game;
  #listener;

  /** @param {string} variant @param {SavedGame} game @param {SessionListener} listener */
  constructor(variant, game, listener) {
    this.#variant = variant;
    this.#game = game;
    this.#listener = listener;
    // The table is still being built.
    queueMicrotask(() => {
      this.#show("first");
      this.#save();
    });
    addEventListener("storage", () => this.sync());
    document.addEventListener("visibilitychange", () => {
      if (this.sync() || !this.active) return;
      if (document.hidden) this.#save();
      else this.#show("none");
    });
  }

  get active() {
    return this.playthrough !== null && this.#game.status === "active";
  }

  /** Follow what another tab has done. @returns {boolean} Whether it had done anything. */
  sync() {
    const saved = savedGame(this.#variant);
    const own = this.#game;
    if (!saved || !this.#storageWorks || this.result) return false;
    if (saved.id !== own.id) {
      location.reload();
      return true;
    }
    if (saved.moves.length === own.moves.length && saved.status === own.status) return false;
    this.#game = saved;
    this.#show("moved");
    if (!this.active) this.#finish();
    return true;
  }

  /** @param {"hint" | "resign" | "sync"} type */
  ask(type) {
    if (type !== "resign" || !this.active) return false;
    this.#end("resigned");
    return true;
  }

  /** @param {string[]} moves @returns {string[]} Those that were legal. */
  play(moves) {
    const { playthrough } = this;
    if (!playthrough || !this.active) return [];
    const played = moves.filter((move) => this.#play(playthrough, move));
    this.#game.moves.push(...played);
    if (playthrough.position.won) this.#end("won");
    else this.#save();
    return played;
  }

  /** @param {Playthrough} playthrough @param {string} move */
  #play(playthrough, move) {
    const isLegal = playthrough.play(move);
    this.#turnUp(playthrough);
    return isLegal;
  }

  /** The table is told only the cards seen, or its tracker and dead ends would give the stock away. @param {Playthrough} playthrough */
  #turnUp({ position }) {
    for (const index of [position.freeIndex("w"), position.freeIndex("s")]) {
      if (index !== null) position.deck[index] = this.#game.deal.deck[index];
    }
  }

  #replay() {
    const { deal, moves } = this.#game;
    const pyramid = triangle(VARIANTS[this.#variant].rows);
    const seen = deal.deck.map((card, index) => (index < pyramid ? card : null));
    const playthrough = new Playthrough(this.#variant, seen);
    this.#turnUp(playthrough);
    for (const move of moves) this.#play(playthrough, move);
    return playthrough;
  }

  /** @param {"first" | "none" | "moved"} change */
  #show(change) {
    const playthrough = (change === "none" && this.playthrough) || this.#replay();
    this.playthrough = playthrough;
    this.#runningSince = document.hidden ? null : performance.now();
    this.state = {
      variant: this.#variant,
      cards: playthrough.position.deck,
      moves: playthrough.log,
      status: this.#game.status,
      standing: "practice",
      assisted: false,
      date: null,
      elapsed_ms: this.#game.elapsedMs,
      remaining_ms: null,
      epoch: 0,
    };
    this.#listener.state(this.state, change);
  }

  #save() {
    const now = performance.now();
    this.#game.elapsedMs += Math.round(now - (this.#runningSince ?? now));
    this.#runningSince = document.hidden ? null : now;
    const worked = this.#storageWorks;
    this.#storageWorks = saveGame(this.#variant, this.#game);
    if (this.#storageWorks || !worked) return;
    const message = gettext("This browser cannot save the game. It ends if you leave this page.");
    queueMicrotask(() => this.#listener.error({ code: "unsaved", message }));
  }

  /** @param {string} status */
  #end(status) {
    this.#game.status = status;
    this.#save();
    // The table shows the last move first.
    queueMicrotask(() => this.#finish());
  }

  #finish() {
    const { status, elapsedMs } = this.#game;
    this.result = {
      status,
      time_ms: elapsedMs,
      timed: true,
      move_count: this.playthrough?.moveCount ?? 0,
      standing: "practice",
      late: "",
    };
    this.#listener.result(this.result);
  }
}
