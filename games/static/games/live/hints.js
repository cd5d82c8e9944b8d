// Asking for a hint and showing the answer. The table stays in play while the solver thinks.
/** @import { Table } from "../table/table.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Offers } from "./offers.js" */
/** @import { Hint, Session } from "./session.js" */
import { gettext, interpolate, ngettext } from "../../site/js/i18n.js";
import { moveInWords, sentences } from "../table/words.js";
import { confirmHint } from "./questions.js";

export class Hints {
  /** The length of the log when the unanswered hint was asked for. @type {number | null} */
  #askedAt = null;
  #game;

  /**
   * @param {{ offers: Offers, session: Session, table: Table, notices: Notices, play: (...moves: string[]) => void }} game
   */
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
  show({ seq, status, move, undos }) {
    const { session, table, notices } = this.#game;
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
    } else if (status === "unwinnable") this.#offerWayBack(undos ?? null, playthrough.atDeal);
    else
      notices.remark(gettext("The solver could not decide. This may still be winnable."), {
        stay: true,
      });
  }

  /** @param {number | null} undos @param {boolean} atDeal */
  #offerWayBack(undos, atDeal) {
    const { notices } = this.#game;
    /** @type {[string, () => void][]} */
    const buttons = [[gettext("Dismiss"), () => notices.lower("hint")]];
    let text = atDeal
      ? gettext("This deal cannot be cleared.")
      : gettext("The pyramid can no longer be cleared.");
    if (undos) {
      const since = ngettext(
        "It could %(count)s move ago.",
        "It could %(count)s moves ago.",
        undos,
      );
      text = sentences(text, interpolate(since, { count: undos }));
      buttons.unshift([gettext("Go back there"), () => this.#game.play(...Array(undos).fill("u"))]);
    } else if (!atDeal) text = sentences(text, gettext("No earlier position is known to win."));
    notices.hush();
    notices.lower("stuck");
    notices.raise("hint", { text, buttons });
  }
}
