// The browser's copy of the rules, so that the table can move before the server has answered.
// It passes the same reference games as the engine, and the server's word is final.

/**
 * @typedef {{ key: string, rows: number, passes: number, openStock: boolean }} Variant
 * @typedef {(string | null)[]} Deck Cards such as "Th" in deck order; null for one not yet seen.
 * @typedef {number | "w" | "s"} Place A pyramid index, or the top of the waste or of the stock.
 */

export const RANKS = "A23456789TJQK";
export const KING = 13;

/** The engine's list, which every page carries. @type {Record<string, Variant>} */
export const VARIANTS = {};

/**
 * With no page, as under Node, call this first.
 * @param {{ key: string, rows: number, passes: number, open_stock: boolean }[]} fromEngine
 */
export function defineVariants(fromEngine) {
  for (const { key, rows, passes, open_stock } of fromEngine) {
    VARIANTS[key] = { key, rows, passes, openStock: open_stock };
  }
}

const inPage = globalThis.document?.getElementById("engine-variants");
if (inPage) defineVariants(JSON.parse(inPage.textContent));

/** @param {string} card */
export const cardValue = (card) => RANKS.indexOf(card[0]) + 1;

/** How many cards a pyramid of this many rows holds. @param {number} rows */
export const triangle = (rows) => (rows * (rows + 1)) / 2;

/** The row of a pyramid place, from 0 at the apex. @param {number} place */
export const rowOf = (place) => Math.floor((Math.sqrt(8 * place + 1) - 1) / 2);

/** @param {string} text @returns {Place} */
export const parsePlace = (text) => (text === "w" || text === "s" ? text : Number(text));

/** The places that a move takes; none for `d`, `r`, `u` and `x`. @param {string} move */
export const placesOf = (move) => ("drux".includes(move) ? [] : move.split("+").map(parsePlace));

/** The move that takes these places, in written order. @param {Place[]} places */
export function take(...places) {
  /** @param {Place} place */
  const order = (place) => (typeof place === "number" ? place : { w: 1000, s: 1001 }[place]);
  return places.sort((a, b) => order(a) - order(b)).join("+");
}

/** Where every card lies. Cards are named by their index in the deck. Never changed once made. */
export class Position {
  /**
   * @param {Variant} variant
   * @param {Deck} deck Shared by every position of a game, and filled in as cards are seen.
   * @param {number[]} talon The waste from its bottom, then the stock from its top.
   * @param {number} drawn How many cards of the talon are on the waste.
   * @param {number} pass
   * @param {number[]} taken The cards that have left, oldest first.
   */
  constructor(variant, deck, talon, drawn, pass, taken) {
    this.variant = variant;
    this.deck = deck;
    this.talon = talon;
    this.drawn = drawn;
    this.pass = pass;
    this.taken = taken;
    this.size = triangle(variant.rows);
    /** How many pyramid cards have gone. */
    this.cleared = taken.filter((index) => index < this.size).length;
  }

  /** @param {Variant} variant @param {Deck} deck */
  static dealt(variant, deck) {
    return new Position(variant, deck, [...deck.keys()].slice(triangle(variant.rows)), 0, 1, []);
  }

  get stockSize() {
    return this.talon.length - this.drawn;
  }

  get won() {
    return this.cleared === this.size;
  }

  /** What a tap on the stock would do, if anything. */
  get stockMove() {
    if (this.won) return null;
    if (this.stockSize > 0) return "d";
    return this.drawn > 0 && this.pass < this.variant.passes ? "r" : null;
  }

  /** @param {number} place */
  holds(place) {
    return place >= 0 && place < this.size && !this.taken.includes(place);
  }

  /** The deck index of the free card at a place, if there is one. @param {Place} place */
  freeIndex(place) {
    if (place === "w") return this.talon[this.drawn - 1] ?? null;
    if (place === "s") return this.variant.openStock ? (this.talon[this.drawn] ?? null) : null;
    const left = place + rowOf(place) + 1;
    return this.holds(place) && !this.holds(left) && !this.holds(left + 1) ? place : null;
  }

  /** The free card at a place; null also while it is still unseen. @param {Place} place */
  cardAt(place) {
    const index = this.freeIndex(place);
    return index === null ? null : this.deck[index];
  }

  /** The value of the free card at a place, or 0. @param {Place} place */
  valueAt(place) {
    const card = this.cardAt(place);
    return card ? cardValue(card) : 0;
  }

  /** The places with a free card: the pyramid's, the waste, the stock. */
  freePlaces() {
    /** @type {Place[]} */
    const places = [...Array(this.size).keys(), "w", "s"];
    return places.filter((place) => this.freeIndex(place) !== null);
  }

  /** Kings, then pairs. */
  takes() {
    if (this.won) return [];
    const free = this.freePlaces().filter((place) => this.cardAt(place));
    const moves = free.filter((place) => this.valueAt(place) === KING).map(String);
    free.forEach((first, at) => {
      for (const second of free.slice(at + 1)) {
        if (this.valueAt(first) + this.valueAt(second) === KING) moves.push(take(first, second));
      }
    });
    return moves;
  }

  /** Kings, then pairs, then the draw or redeal. */
  legalMoves() {
    return this.stockMove ? [...this.takes(), this.stockMove] : this.takes();
  }

  /** No legal move is left. A free card that has yet to be seen might still give one. */
  get stuck() {
    const allSeen = this.freePlaces().every((place) => this.cardAt(place));
    return !this.won && allSeen && this.legalMoves().length === 0;
  }

  /** The cards seen show that nothing more can be taken, however long the player draws. */
  get deadEnd() {
    if (this.won || this.talon.some((index) => !this.deck[index])) return false;
    /** @type {Position | null} */
    let ahead = this;
    while (ahead && !ahead.takes().length) ahead = ahead.stockMove && ahead.after(ahead.stockMove);
    return !ahead;
  }

  /**
   * The position after a draw, redeal, King or pair; null if it is illegal.
   * @param {string} move @returns {Position | null}
   */
  after(move) {
    const { variant, deck, talon, drawn, pass, taken } = this;
    if (move === "d" || move === "r") {
      if (move !== this.stockMove) return null;
      return move === "d"
        ? new Position(variant, deck, talon, drawn + 1, pass, taken)
        : new Position(variant, deck, talon, 0, pass + 1, taken);
    }
    const places = placesOf(move);
    const values = places.map((place) => this.valueAt(place));
    const isTake =
      places.length <= 2 && !values.includes(0) && values[0] + (values[1] ?? 0) === KING;
    if (this.won || !isTake) return null;
    const leaving = places.flatMap((place) => this.freeIndex(place) ?? []);
    const staying = talon.filter((index) => !leaving.includes(index));
    const onWaste = drawn - Number(places.includes("w"));
    return new Position(variant, deck, staying, onWaste, pass, [...taken, ...leaving]);
  }
}

/** One player's way through a deal: the log, with undo and rewind. */
export class Playthrough {
  /** @param {string} variant @param {Deck} deck */
  constructor(variant, deck) {
    /** The positions from the deal to now, without those that were taken back. */
    this.history = [Position.dealt(VARIANTS[variant], deck)];
    /** @type {string[]} */
    this.log = [];
    /** Every draw, redeal, King and pair, undone or not. */
    this.moveCount = 0;
  }

  /** @param {string} variant @param {Deck} deck @param {string[]} moves */
  static replay(variant, deck, moves) {
    const playthrough = new Playthrough(variant, deck);
    for (const move of moves) {
      if (!playthrough.play(move)) throw new Error(`The log holds an illegal move: ${move}`);
    }
    return playthrough;
  }

  get position() {
    return this.history[this.history.length - 1];
  }

  get atDeal() {
    return this.history.length === 1;
  }

  /** Play a move; an illegal one gives false and changes nothing. @param {string} move */
  play(move) {
    if (this.position.won || (move === "u" && this.atDeal)) return false;
    if (move === "u") this.history.pop();
    else if (move === "x") this.history.length = 1;
    else {
      const next = this.position.after(move);
      if (!next) return false;
      this.history.push(next);
      this.moveCount += 1;
    }
    this.log.push(move);
    return true;
  }
}
