// Turns picks of cards into moves, whether they come from a finger, a mouse or a key.
/** @import { Place } from "../rules.js" */
/** @import { Table } from "./table.js" */
import { gettext, interpolate } from "../../site/js/i18n.js";
import { KING, take } from "../rules.js";
import { cardName, mismatchInWords } from "./words.js";

/**
 * @typedef {object} Listener
 * @property {(move: string) => void} move A legal move was chosen.
 * @property {(text: string) => void} mark A card was marked or let go.
 * @property {(text: string) => void} refuse What was tried is no move, and this is why.
 */

/** A tap this soon after a draw was meant as one more draw, so it must not spend a redeal. */
const REDEAL_GUARD_MS = 300;

export class Picker {
  enabled = false;
  /** Whether an unseen card will be turned up soon enough to wait for. */
  #patient = true;
  /** @type {{ places: Place[], act: () => void }[]} */
  #waiting = [];
  #lastDrawAt = -Infinity;
  #listener;

  /** @param {Table} table @param {Listener} listener */
  constructor(table, listener) {
    this.table = table;
    this.#listener = listener;
  }

  /** Whether input is being kept until a card is turned up. */
  get holding() {
    return this.#waiting.length > 0;
  }

  /** @param {boolean} patient */
  setPatient(patient) {
    this.#patient = patient;
    if (patient || !this.holding) return;
    this.forget();
    this.refuse(gettext("That card never came, so your taps since then were not played."));
  }

  forget() {
    this.#waiting = [];
  }

  /** @param {Place} place */
  unseen(place) {
    const { position } = this.table;
    return position !== null && position.freeIndex(place) !== null && !position.cardAt(place);
  }

  /**
   * Act now or, if the card at one of these places is still on its way, in turn when it arrives.
   * @param {Place[]} places @param {() => void} act
   */
  inTurn(places, act) {
    if (!this.enabled) return;
    this.table.cards.finishDeal();
    if (!this.#patient && places.some((place) => this.unseen(place))) {
      this.#listener.refuse(gettext("That card turns up when the connection is back."));
      return;
    }
    this.#waiting.push({ places, act });
    this.resume();
  }

  /** Carry on with held input, as far as the cards now known allow. */
  resume() {
    while (this.enabled && this.holding && !this.#waiting[0].places.some((p) => this.unseen(p))) {
      this.#waiting.shift()?.act();
    }
  }

  /** @param {number} at The time of the tap or key press. */
  stock(at) {
    this.inTurn([], () => {
      const move = this.table.position?.stockMove;
      if (!move) this.#listener.refuse(gettext("The stock is empty, and no redeal is left."));
      else if (move === "d") {
        this.#lastDrawAt = at;
        this.#listener.move(move);
      } else if (at - this.#lastDrawAt >= REDEAL_GUARD_MS) this.#listener.move(move);
    });
  }

  /** @param {Place} place */
  tap(place) {
    this.inTurn([place], () => this.press(place)());
  }

  /**
   * Do at once the part of a tap that also suits the start of a drag.
   * @param {Place} place @returns {() => void} The rest, for when it proves to be a tap.
   */
  press(place) {
    const { position, marked } = this.table;
    const card = position?.cardAt(place);
    if (!position || !card) return () => this.#refuseCovered(place);
    if (place === marked) return () => this.letGo();
    if (position.valueAt(place) === KING) this.#listener.move(take(place));
    else if (marked !== null && this.pairs(marked, place)) this.#listener.move(take(marked, place));
    else {
      this.mark(place);
      if (marked !== null) return () => this.#refusePair(marked, place);
    }
    return () => {};
  }

  /** @param {Place} place */
  mark(place) {
    this.table.mark(place);
    const card = cardName(this.table.position?.cardAt(place) ?? null);
    this.#listener.mark(interpolate(gettext("%(card)s marked."), { card }));
  }

  letGo() {
    if (this.table.marked === null) return;
    this.table.mark(null);
    this.#listener.mark(gettext("Let go."));
  }

  /** @param {Place} first @param {Place} second */
  pairs(first, second) {
    const values = [first, second].map((place) => this.table.position?.valueAt(place) ?? 0);
    return !values.includes(0) && values[0] + values[1] === KING;
  }

  /** @param {Place} dragged @param {Place | null} onto */
  drop(dragged, onto) {
    this.inTurn(onto === null ? [] : [onto], () => {
      this.table.mark(null);
      if (onto === null) return;
      if (this.pairs(dragged, onto)) this.#listener.move(take(dragged, onto));
      else this.#refusePair(dragged, onto);
    });
  }

  /** @param {string} text */
  refuse(text) {
    this.#listener.refuse(text);
  }

  /** @param {Place} place */
  #refuseCovered(place) {
    if (typeof place !== "number" || !this.table.position?.holds(place)) return;
    this.table.shake(place);
    this.refuse(gettext("That card is still covered."));
  }

  /** @param {Place[]} places */
  #refusePair(...places) {
    const [first, second] = places.map((place) => this.table.position?.cardAt(place));
    if (!first || !second) return;
    this.table.shake(...places);
    this.refuse(mismatchInWords(first, second));
  }
}
