// Asking for a hint and showing the answer. The table stays in play while the solver thinks.
/** @import { LiveGame } from "./game.js" */
/** @import { Hint } from "./session.js" */
import { gettext } from "../../site/js/i18n.js";
import { moveInWords } from "../table/words.js";
import { confirmHint } from "./questions.js";

export class Hints {
  /** The length of the log when the unanswered hint was asked for. @type {number | null} */
  #askedAt = null;
  #game;

  /** @param {LiveGame} game */
  constructor(game) {
    this.#game = game;
  }

  async ask() {
    const { offers, session, notices } = this.#game;
    const { state } = session;
    if (!state || !session.active || session.playthrough?.position.won) return;
    if (!offers.hints) {
      notices.remark(gettext("This game has no hints."));
      return;
    }
    if (!(await confirmHint(state, offers))) return;
    const seq = session.playthrough?.log.length ?? 0;
    if (this.#askedAt === seq) return;
    if (session.ask("hint")) {
      this.#askedAt = seq;
      notices.remark(gettext("Looking for a way to win…"), { stay: true });
    } else notices.remark(gettext("A hint needs the connection."));
  }

  /** No answer will come: the request was refused, or the link was lost. */
  abandon() {
    if (this.#askedAt !== null) this.#game.notices.hush();
    this.#askedAt = null;
  }

  /** @param {Hint} hint */
  show(hint) {
    const { seq, status, move } = hint;
    const { session, table, notices, deadEnds } = this.#game;
    if (seq === this.#askedAt) this.#askedAt = null;
    const { playthrough } = session;
    if (playthrough && seq > playthrough.log.length) {
      // Another tab has played, and this one has to catch up.
      this.abandon();
      session.sync();
    }
    // An answer for a position that the player has since left would mislead.
    if (seq !== playthrough?.log.length) return;
    if (status === "winnable" && move) {
      table.mark(null);
      table.highlight(move);
      notices.remark(`${moveInWords(playthrough.position, move)}.`, { stay: true });
    } else if (status === "unwinnable") {
      notices.hush();
      deadEnds.showLoss(hint);
    } else {
      const undecided = gettext("The solver could not decide. This may still be winnable.");
      notices.remark(undecided, { stay: true });
    }
  }
}
