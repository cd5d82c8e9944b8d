// The notice for a game that cannot go on as it stands: no move is left, or a hint found it lost.
/** @import { LiveGame } from "./game.js" */
/** @import { Hint } from "./session.js" */
import { gettext, interpolate, ngettext } from "../../site/js/i18n.js";
import { sentences } from "../table/words.js";

/** @typedef {[label: string, action: () => void]} Button */

/** @param {Hint} hint @param {boolean} atDeal */
function lossInWords({ undos, never_winnable }, atDeal) {
  if (atDeal || never_winnable) {
    return gettext("This deal could never be cleared, whatever was played.");
  }
  if (!undos) {
    return sentences(
      gettext("The pyramid cannot be cleared from here."),
      gettext("The solver could not tell whether it ever could."),
    );
  }
  const since = ngettext("It could %(count)s move ago.", "It could %(count)s moves ago.", undos);
  return sentences(
    gettext("The pyramid can no longer be cleared."),
    interpolate(since, { count: undos }),
  );
}

export class DeadEnds {
  /** A hint's notice says more than the lack of moves does, so it keeps that one down. */
  #hintStands = false;
  #game;
  /** @type {Button[]} */
  #toReview;

  /** @param {LiveGame} game @param {(() => void) | undefined} review Ends the game, and opens its review. */
  constructor(game, review) {
    this.#game = game;
    this.#toReview = review ? [[gettext("See where it went wrong"), review]] : [];
  }

  showIfStuck() {
    const { session, notices } = this.#game;
    const position = session.playthrough?.position;
    if (!session.active || !position?.stuck || position.won || this.#hintStands) {
      notices.lower("stuck");
      return;
    }
    notices.raise("stuck", {
      text: gettext("No moves left."),
      buttons: [
        [gettext("Undo"), () => this.#game.play("u")],
        [gettext("Rewind"), () => this.#game.play("x")],
        ...this.#toReview,
      ],
    });
  }

  /** @param {Hint} hint @param {boolean} atDeal */
  showLoss(hint, atDeal) {
    const { undos, never_winnable } = hint;
    /** @type {Button[]} */
    const buttons = [];
    if (undos) {
      buttons.push([gettext("Go back there"), () => this.#game.play(...Array(undos).fill("u"))]);
    }
    if (!atDeal && !never_winnable) buttons.push(...this.#toReview);
    buttons.push([gettext("Got it"), () => this.dropHint()]);
    this.#hintStands = true;
    this.#game.notices.raise("hint", { text: lossInWords(hint, atDeal), buttons });
    this.showIfStuck();
  }

  dropHint() {
    this.#hintStands = false;
    this.#game.notices.lower("hint");
    this.showIfStuck();
  }
}
