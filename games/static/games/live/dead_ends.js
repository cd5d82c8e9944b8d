// The notice for a game that cannot be won as it stands, with its way back: a hint found it lost,
// counting proves it lost, or nothing more can be taken. The first of these that holds is shown.
/** @import { Shortage } from "../counting.js" */
/** @import { Playthrough, Position } from "../rules.js" */
/** @import { WayBack } from "../ways_back.js" */
/** @import { LiveGame } from "./game.js" */
/** @import { Hint } from "./session.js" */
import { gettext, sentences } from "../../site/js/i18n.js";
import { getPref, watchPref } from "../../site/js/prefs.js";
import { findShortage } from "../counting.js";
import { afterPaint } from "../dom.js";
import { beforeShortage, lastChoice } from "../ways_back.js";
import * as words from "./dead_end_words.js";

/**
 * @typedef {[label: string, action: () => void]} Button
 *
 * @typedef {object} Notice
 * @property {(typeof BANNERS)[number]} name
 * @property {string} text
 * @property {[label: string, way: WayBack | { undos: number, take?: undefined }] | null} back
 * @property {Button[]} buttons Those after the way back.
 * @property {Shortage} [shortage] The cards that it means.
 */

const BANNERS = /** @type {const} */ (["hint", "shortage", "stuck"]);

export class DeadEnds {
  /** A hint's word that this position is lost. @type {Hint | null} */
  #hint = null;
  /** Whether the player has chosen to play on in a game that counting proves lost. */
  #playsOn = false;
  #isDue = false;
  /** @type {Notice | null} */
  #shown = null;
  #game;
  /** @type {Button[]} */
  #toReview;
  /** @type {Button[]} */
  #toNewDeal;

  /**
   * @param {LiveGame} game
   * @param {{ review?: () => void, newDeal?: () => void }} ways `review` ends the game first.
   */
  constructor(game, { review, newDeal }) {
    this.#game = game;
    this.#toReview = review ? [[gettext("See where it went wrong"), review]] : [];
    this.#toNewDeal = newDeal && game.offers.new_deal ? [[gettext("New deal"), newDeal]] : [];
    watchPref("warnings", () => {
      this.#playsOn = false;
      this.show();
    });
  }

  get #counts() {
    return this.#game.offers.warnings && getPref("warnings") === "on";
  }

  /** @param {Hint} hint */
  showLoss(hint) {
    this.#hint = hint;
    this.show();
  }

  dropHint() {
    this.#hint = null;
  }

  /** Looking ahead can wait until the cards have moved. */
  showSoon() {
    if (this.#isDue) return;
    this.#isDue = true;
    afterPaint(() => this.#isDue && this.show());
  }

  show() {
    const { session, notices, table } = this.#game;
    const { playthrough, active } = session;
    const playing = playthrough && active && !playthrough.position.won;
    const notice = playing ? this.#noticeFor(playthrough) : null;
    this.#isDue = false;
    if (!playthrough || !(notice || this.#shown)) return;
    this.#shown = notice;
    const { places = [], useless = [] } = notice?.shortage ?? {};
    table.cards.flag("short", places);
    table.cards.flag("useless", useless);
    notices.lower(...BANNERS.filter((name) => name !== notice?.name));
    if (!notice) return;
    const { name, text, back, buttons, shortage } = notice;
    const inTurn = () => this.#game.inTurn(() => this.goBack());
    notices.raise(name, {
      text,
      buttons: back ? [[back[0], inTurn], ...buttons] : buttons,
      spoken: sentences(
        shortage ? words.outlinedInWords(playthrough.position, shortage) : "",
        back ? gettext("Press B to go back.") : "",
      ),
    });
  }

  /** Take the way back that the notice offers, or that it did before the player chose to play on. */
  goBack() {
    const { session, notices } = this.#game;
    const { playthrough } = session;
    if (!playthrough) return;
    this.show();
    const way = this.#shown?.back?.[1] ?? (this.#counts && beforeShortage(playthrough));
    if (!way) {
      notices.remark(gettext("There is no dead end to go back from. Undo takes back one move."));
      return;
    }
    this.#game.play(...Array(way.undos).fill("u"));
    this.show();
    if (way.take === undefined) return;
    notices.remark(words.wayBackInWords(playthrough.position, way), { stay: true });
  }

  /** @param {Playthrough} playthrough @returns {Notice | null} */
  #noticeFor(playthrough) {
    const { position } = playthrough;
    const shortage = this.#counts ? findShortage(position) : null;
    if (!shortage) this.#playsOn = false;
    if (this.#hint) return this.#ofHint(this.#hint, playthrough);
    const way = shortage && beforeShortage(playthrough);
    // With nothing to take back, a dead end is the better news: its last choice may clear more.
    if (position.deadEnd && !way) return this.#ofDeadEnd(playthrough, this.#counts && !shortage);
    if (!shortage || (this.#playsOn && !position.deadEnd)) return null;
    return this.#ofShortage(position, shortage, way);
  }

  #playOn() {
    this.#hint = null;
    this.#playsOn = true;
    this.show();
  }

  /** @param {Hint} hint @param {Playthrough} playthrough @returns {Notice} */
  #ofHint(hint, { atDeal }) {
    const { undos, never_winnable } = hint;
    const toReview = atDeal || never_winnable ? [] : this.#toReview;
    return {
      name: "hint",
      text: words.lossInWords(hint, atDeal),
      back: undos ? [gettext("Go back there"), { undos }] : null,
      buttons: [...toReview, [gettext("Got it"), () => this.#playOn()]],
    };
  }

  /** @param {Position} position @param {Shortage} shortage @param {WayBack | null} way @returns {Notice} */
  #ofShortage(position, shortage, way) {
    const { deadEnd } = position;
    const lost = way ? gettext("This game is lost.") : gettext("This deal cannot be won.");
    /** @type {Button[]} */
    const onward = deadEnd ? this.#toReview : [[gettext("Play on"), () => this.#playOn()]];
    return {
      name: "shortage",
      text: sentences(
        deadEnd ? words.deadEndInWords(position) : lost,
        words.shortageInWords(position, shortage),
      ),
      back: way && [gettext("Take it back"), way],
      buttons: way ? onward : [...this.#toNewDeal, ...onward],
      shortage,
    };
  }

  /** @param {Playthrough} playthrough @param {boolean} counting @returns {Notice} */
  #ofDeadEnd(playthrough, counting) {
    const way = lastChoice(playthrough, (option) => counting && Boolean(findShortage(option)));
    /** @type {Button} */
    const rewind = [gettext("Rewind"), () => this.#game.play("x")];
    return {
      name: "stuck",
      text: words.deadEndInWords(playthrough.position),
      back: way && [gettext("Back to my last choice"), way],
      buttons: playthrough.atDeal ? this.#toNewDeal : [rewind, ...this.#toReview],
    };
  }
}
