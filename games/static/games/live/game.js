// A live game: joins the table, its input and its controls to a session with the server.
/** @import { LinkState } from "./link.js" */
/** @import { GameSession, Result, SessionListener, State } from "./session.js" */
import { gettext, interpolate, sentences } from "../../site/js/i18n.js";
import { getPref, watchPref } from "../../site/js/prefs.js";
import { formatDuration } from "../../site/js/time.js";
import { afterPaint, onActions, part, setAttribute, setText } from "../dom.js";
import { onKeys, returnFocusTo } from "../shortcuts.js";
import { Keys } from "../table/keys.js";
import { Picker } from "../table/picker.js";
import { listenToPointer } from "../table/pointer.js";
import { playMoveSound, playSound, prepareSounds, toggleSound } from "../table/sounds.js";
import { Table } from "../table/table.js";
import * as words from "../table/words.js";
import { Clock } from "./clock.js";
import { DeadEnds } from "./dead_ends.js";
import { dismissTip, offerTip, warnOfClosing } from "./greeting.js";
import { Hints } from "./hints.js";
import { BLOCKED } from "./link.js";
import { Notices } from "./notices.js";
import { offersOf } from "./offers.js";
import { confirmGivingUp, confirmRewind } from "./questions.js";
import { endingInWords } from "./result.js";
import { Session } from "./session.js";
import { showTracker } from "./tracker.js";

/**
 * @typedef {object} GameCallbacks
 * @property {(state: State) => void} [onStart] The cards have arrived.
 * @property {(progress: { cleared: number, total: number, moveCount: number }) => void} [onProgress]
 * @property {() => void} [onHint] A hint has come, which may have changed the standing.
 * @property {(result: Result) => void} [onResult]
 * @property {() => void} [openReview] Given where a game that is given up can be reviewed at once.
 * @property {() => void} [newDeal] Given where the page can go on to another deal.
 */

/** @type {Partial<Record<LinkState, string>>} */
const LINK_TROUBLE = {
  lost: gettext("Connection lost. Reconnecting… The clock runs on."),
  blocked: BLOCKED,
  limited: gettext("The server asked for a pause. Reconnecting shortly… The clock runs on."),
  refused: gettext("This game belongs to another player, or you have been signed out."),
};
const LOST_AND_OVERDUE = gettext("Connection lost, and time is up. Reconnecting…");
const COUNTDOWN_MS = 5 * 60_000;
const SYNC_WHEN_OVERDUE_MS = 2000;

/**
 * Play a game on the markup of `games/_table.html`.
 * @param {HTMLElement} root The element of class `game`.
 * @param {string} gameId @param {GameCallbacks} [callbacks]
 */
export const mountGame = (root, gameId, callbacks = {}) =>
  new LiveGame(root, (listener) => new Session(gameId, listener), callbacks);

export class LiveGame {
  #root;
  #callbacks;
  #picker;
  #keys;
  #clock;
  #hints;
  #askedIfOverAt = 0;
  #wantsReview = false;

  /**
   * @param {HTMLElement} root
   * @param {(listener: SessionListener) => GameSession} openSession
   * @param {GameCallbacks} callbacks
   */
  constructor(root, openSession, callbacks) {
    this.#root = root;
    this.#callbacks = callbacks;
    this.offers = offersOf(root);
    this.notices = new Notices(root);
    this.table = new Table(part(root, "table"), { interactive: true });
    this.#clock = new Clock(part(root, "clock"), (remainingMs) => this.#countDown(remainingMs));
    this.#picker = new Picker(this.table, {
      move: (move) => this.play(move),
      mark: (text) => {
        playSound("mark");
        this.announce(text);
      },
      refuse: (text) => {
        playSound("refuse");
        this.notices.remark(text);
      },
    });
    this.#keys = new Keys(this.table, this.#picker, (text) => this.announce(text));
    listenToPointer(this.table, this.#picker);
    this.session = openSession({
      state: (state, change) => this.#showState(state, change),
      ack: (revealed) => (revealed.length ? this.#reveal(revealed) : this.#showIfSaved()),
      result: (result) => this.#finish(result),
      link: (state) => this.#showLink(state),
      hint: (hint) => {
        this.#hints.show(hint);
        callbacks.onHint?.();
      },
      error: ({ message }) => {
        this.#hints.abandon();
        this.notices.remark(message);
      },
    });
    this.deadEnds = new DeadEnds(this, {
      review: callbacks.openReview && (() => this.#endAndReview()),
      newDeal: callbacks.newDeal,
    });
    this.#hints = new Hints(this);
    this.#listenToControls();
    prepareSounds();
    setTimeout(words.prepareWords);
  }

  /** Say something through the table's live region. @param {string} text */
  announce(text) {
    this.notices.announce(text);
  }

  /** Act once any taps that wait for a card have been played. @param {() => void} act */
  inTurn(act) {
    this.#picker.inTurn([], act);
  }

  /** @param {string[]} moves */
  play(...moves) {
    const before = this.session.playthrough?.position;
    const move = this.session.play(moves).at(-1);
    const after = this.session.playthrough?.position;
    if (!move || !before || !after) return;
    this.notices.hush();
    this.deadEnds.dropHint();
    this.announce(words.outcomeInWords(before, move, after));
    playMoveSound(move, after);
    // The first frame is for the cards alone: any other change would cost it a layout.
    this.#showIfPlayable();
    this.#keys.keepingFocus(() => this.table.show(after));
    afterPaint(() => {
      if (after.taken.length > 1) dismissTip(this.notices);
      this.#showControls();
      this.#tellProgress();
    });
  }

  #listenToControls() {
    const undo = () => this.inTurn(() => this.play("u"));
    const rewind = () => this.#rewind();
    const hint = () => this.inTurn(() => this.#hints.ask());
    const resign = () => this.giveUp();
    const showKeys = () => this.#root.querySelector("dialog")?.showModal();
    /** @param {typeof words.pyramidInWords} describe */
    const read = (describe) => () =>
      this.table.position && this.announce(describe(this.table.position));
    onActions(this.#root, { undo, rewind, hint, resign });
    returnFocusTo(this.table.element, document.body, () => !this.session.result);
    onKeys({
      u: undo,
      z: undo,
      backspace: undo,
      b: () => this.inTurn(() => this.deadEnds.goBack()),
      x: rewind,
      h: hint,
      g: resign,
      m: toggleSound,
      f: read(words.freeCardsInWords),
      p: read(words.pyramidInWords),
      "?": showKeys,
    });
    watchPref("sound", (sound) =>
      this.notices.remark(sound === "on" ? gettext("Sound on.") : gettext("Sound off.")),
    );
    watchPref("tracker", () => this.#showControls());
  }

  async #rewind() {
    const { playthrough, active } = this.session;
    if (!active || !playthrough || playthrough.atDeal || playthrough.position.won) return;
    const atStake = !this.offers.free_rewind && !playthrough.position.deadEnd;
    if (!atStake || (await confirmRewind())) this.inTurn(() => this.play("x"));
  }

  async giveUp() {
    const { state, active } = this.session;
    if (!state || !active || !(await confirmGivingUp(state, this.offers))) return;
    if (this.session.active) this.#resign();
  }

  /** @returns {boolean} Whether it could be sent. */
  #resign() {
    const sent = this.session.ask("resign");
    if (!sent) this.notices.remark(gettext("Giving up needs the connection."));
    return sent;
  }

  #endAndReview() {
    this.#wantsReview = this.#resign();
  }

  /** @param {State} state @param {"first" | "none" | "moved" | "overruled"} change */
  #showState(state, change) {
    const position = this.session.playthrough?.position;
    if (!position) return;
    this.#clock.run(state.elapsed_ms, state.remaining_ms);
    if (change === "none") {
      // The table is as it was, so the mark and any hint stay; only the deck may be better known.
      const known = this.table.position?.deck ?? [];
      this.table.position = position;
      this.#reveal([...position.deck.keys()].filter((at) => position.deck[at] && !known[at]));
    } else {
      this.#picker.forget();
      this.deadEnds.dropHint();
      this.#showPosition(change === "first" && !this.session.playthrough?.log.length);
    }
    setAttribute(this.table.element, "data-status", state.status);
    // At once, or its banner would put away the remark below.
    if (change !== "first") this.deadEnds.show();
    if (change === "first") this.#begin(state);
    else if (change !== "none" && state.status === "active") {
      const moved = gettext("This game has moved on in another window.");
      const lost = change === "overruled" ? gettext("Your last move here was not played.") : "";
      this.notices.remark(sentences(moved, lost), { stay: true });
    }
  }

  /** @param {State} state */
  #begin(state) {
    const { position } = this.table;
    this.#callbacks.onStart?.(state);
    if (!this.session.active || !position) return;
    if (!document.querySelector("dialog[open]")) this.table.element.focus({ preventScroll: true });
    this.announce(
      sentences(
        gettext("Your cards are dealt."),
        words.freeCardsInWords(position),
        gettext("Press ? for the keys."),
      ),
    );
    warnOfClosing(this.notices, this.offers, state.remaining_ms);
    if (state.moves.length) return;
    playSound("deal");
    offerTip(this.notices, position);
  }

  /** @param {number[]} indexes */
  #reveal(indexes) {
    const { position } = this.table;
    if (!position) return;
    this.table.refresh();
    this.announce(words.revealedInWords(position, indexes));
    this.#showControls();
    this.#picker.resume();
  }

  #showPosition(deal = false) {
    const { playthrough } = this.session;
    if (!playthrough) return;
    // The controls go first, because the tracker takes its room from the table.
    this.#showControls();
    this.#keys.keepingFocus(() => this.table.show(playthrough.position, { deal }));
    this.#tellProgress();
  }

  #tellProgress() {
    if (!this.session.playthrough) return;
    const { position, moveCount } = this.session.playthrough;
    this.#callbacks.onProgress?.({ cleared: position.cleared, total: position.size, moveCount });
  }

  #showIfSaved() {
    setAttribute(this.table.element, "data-unsaved", this.session.unsaved > 0);
  }

  #showIfPlayable() {
    const { playthrough, active } = this.session;
    this.#picker.enabled = active && playthrough?.position.won === false;
    this.#showIfSaved();
  }

  #showControls() {
    const { playthrough } = this.session;
    if (!playthrough) return;
    const { position } = playthrough;
    this.#showIfPlayable();
    const playing = this.#picker.enabled;
    setText(part(this.#root, "moves"), String(playthrough.moveCount));
    setText(part(this.#root, "pass"), words.passLine(position));
    for (const button of part(this.#root, "controls").querySelectorAll("[data-needs]")) {
      const needsMove = button.getAttribute("data-needs") === "move";
      setAttribute(
        button,
        "aria-disabled",
        (!playing || (needsMove && playthrough.atDeal)) && "true",
      );
    }
    const tracker = part(this.#root, "tracker");
    setAttribute(tracker, "hidden", !this.offers.tracker || getPref("tracker") !== "on");
    if (!tracker.hidden) showTracker(tracker, position);
    this.deadEnds.showSoon();
  }

  /** @param {LinkState} state */
  #showLink(state) {
    const text = LINK_TROUBLE[state];
    this.#picker.setPatient(!text);
    if (text) {
      /** @type {[string, () => void][]} */
      const reload = [[gettext("Reload"), () => location.reload()]];
      this.#hints.abandon();
      this.#wantsReview = false;
      this.notices.raise("link", { text, buttons: state === "refused" ? reload : [] });
    } else {
      this.notices.lower("link");
      if (this.session.state) this.notices.remark(gettext("Connected again."));
    }
    this.#showControls();
  }

  /** @param {number | null} remainingMs */
  #countDown(remainingMs) {
    const soon = remainingMs !== null && remainingMs < COUNTDOWN_MS;
    const left =
      soon && interpolate(gettext("%(time)s left"), { time: formatDuration(remainingMs) });
    setText(part(this.#root, "deadline"), left || "");
    // A deadline is settled by whoever sees it pass.
    const now = performance.now();
    if (soon && remainingMs <= 0 && now - this.#askedIfOverAt > SYNC_WHEN_OVERDUE_MS) {
      this.#askedIfOverAt = now;
      this.session.sync();
      if (this.session.link.state === "lost")
        this.notices.raise("link", { text: LOST_AND_OVERDUE });
    }
  }

  /** @param {Result} result */
  #finish(result) {
    this.#clock.stop(result.time_ms ?? undefined);
    this.table.mark(null);
    this.table.highlight(null);
    this.notices.hush();
    this.notices.lowerAll();
    this.#showControls();
    setAttribute(this.table.element, "data-status", result.status);
    this.announce(sentences(endingInWords(result), result.late));
    this.#callbacks.onResult?.(result);
    if (this.#wantsReview) this.#callbacks.openReview?.();
  }
}
