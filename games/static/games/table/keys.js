// Playing by keyboard: a rank's key picks a card, and the arrows walk the table.
/** @import { Place, Position } from "../rules.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Table } from "./table.js" */
/** @import { Target } from "./targets.js" */
import { gettext, interpolate, ngettext } from "../../site/js/i18n.js";
import { KING, RANKS, rowOf } from "../rules.js";
import { shortcutOf } from "../shortcuts.js";
import { rankName } from "./words.js";

/** @type {Record<string, string>} */
const RANK_ALIASES = { 1: "A", 0: "T" };

/** @template T @param {T[]} items @param {T | null} current @param {number} step */
function next(items, current, step = 1) {
  const at = current === null ? -1 : items.indexOf(current);
  return items.at(at === -1 ? Math.min(step, 0) : (at + step) % items.length) ?? items[0];
}

export class Keys {
  /** Whether the focus is on a card only because a rank's key offered a choice. */
  #choosing = false;
  #table;
  #picker;
  #announce;

  /** @param {Table} table @param {Picker} picker @param {(text: string) => void} announce */
  constructor(table, picker, announce) {
    this.#table = table;
    this.#picker = picker;
    this.#announce = announce;
    document.addEventListener("keydown", (event) => {
      const { position } = table;
      if (picker.enabled && position && this.#handle(event, position)) event.preventDefault();
    });
  }

  get #focused() {
    return this.#table.targets.of(document.activeElement);
  }

  /** @param {Target} target */
  #focus(target) {
    this.#table.targets.get(target)?.focus({ preventScroll: true });
  }

  /** Here Space draws, and a spare Enter does nothing. */
  #rest() {
    this.#choosing = false;
    this.#table.element.focus({ preventScroll: true });
  }

  #letGo() {
    this.#picker.letGo();
    if (this.#choosing) this.#rest();
  }

  /** @param {KeyboardEvent} event @param {Position} position @returns {boolean} Whether it was ours. */
  #handle(event, position) {
    const name = shortcutOf(event);
    const key = RANK_ALIASES[name] ?? name.toUpperCase();
    const focused = this.#focused;
    const onTable =
      focused !== null || event.target === this.#table.element || event.target === document.body;
    if (key.startsWith("ARROW")) {
      if (onTable) this.#walk(key, position);
      return onTable;
    }
    const picker = this.#picker;
    const draw = () => picker.stock(event.timeStamp);
    const activate = focused === null || focused === "stock" ? draw : () => picker.tap(focused);
    /** @type {Record<string, false | (() => void)>} */
    const actions = {
      D: draw,
      " ": onTable && activate,
      ENTER: focused !== null && activate,
      W: () => picker.tap("w"),
      S: () => picker.tap("s"),
      ESCAPE: this.#table.marked !== null && (() => this.#letGo()),
    };
    const isRank = key.length === 1 && RANKS.includes(key);
    const action = isRank ? () => this.#pickWhenSeen(key, position) : actions[key];
    // Every move counts, so a key held down plays only once.
    if (action && !event.repeat) action();
    return Boolean(action);
  }

  /** @param {string} rank @param {Position} position */
  #withRank(rank, position) {
    const places = position.freePlaces().filter((place) => position.cardAt(place)?.[0] === rank);
    return this.#leftToRight(places);
  }

  /** @param {string} rank @param {Position} position */
  #pickWhenSeen(rank, position) {
    /** @type {Place[]} */
    const mightBe = this.#withRank(rank, position).length ? [] : ["w", "s"];
    this.#picker.inTurn(mightBe, () => this.#pick(rank));
  }

  /** @param {string} rank */
  #pick(rank) {
    const { position, marked } = this.#table;
    if (!position) return;
    const places = this.#withRank(rank, position);
    const [first] = places;
    if (first === undefined) {
      this.#picker.refuse(interpolate(gettext("No %(rank)s is free."), { rank: rankName(rank) }));
    } else if (position.valueAt(first) === KING) this.#picker.press(first);
    else if (marked === null || !this.#picker.pairs(marked, first)) {
      const place = next(places, marked);
      if (place === marked) this.#picker.letGo();
      else this.#picker.mark(place);
    } else if (places.length === 1) this.#picker.press(first);
    else {
      // Which partner goes can decide the game, so the player chooses.
      const offered = this.#choosing ? this.#focused : null;
      this.#focus(next(/** @type {Target[]} */ (places), offered));
      this.#choosing = true;
      const choice = ngettext(
        "%(count)s to choose from. Enter takes this one; the same key offers the next.",
        "%(count)s to choose from. Enter takes this one; the same key offers the next.",
        places.length,
      );
      this.#announce(interpolate(choice, { count: places.length }));
    }
  }

  /** @param {Target} target */
  #x(target) {
    return typeof target === "number" ? (this.#table.layout?.pyramid[target].x ?? 0) : Infinity;
  }

  /** The pyramid's from the left, then the piles. @template {Target} T @param {T[]} targets */
  #leftToRight(targets) {
    return targets.sort((a, b) => this.#x(a) - this.#x(b) || 0);
  }

  /** @param {Target[]} targets @param {Target} to */
  #nearest(targets, to) {
    /** @param {Target} target */
    const distance = (target) => Math.abs(this.#x(target) - this.#x(to));
    return targets.sort((a, b) => distance(a) - distance(b) || 0)[0] ?? "stock";
  }

  /** @param {string} key @param {Position} position */
  #walk(key, position) {
    this.#choosing = false;
    const from = this.#focused;
    const held = [...Array(position.size).keys()].filter((place) => position.holds(place));
    const step = key === "ARROWRIGHT" || key === "ARROWDOWN" ? 1 : -1;
    if (key === "ARROWLEFT" || key === "ARROWRIGHT") {
      const covered = typeof from === "number" && position.freeIndex(from) === null;
      /** @type {Target[]} */
      const ring = covered ? held : this.#leftToRight(["stock", ...position.freePlaces()]);
      this.#focus(next(ring, from, step));
      return;
    }
    const row =
      typeof from === "number" ? rowOf(from) + step : rowOf(held[held.length - 1]) + 1 + step;
    const inRow = held.filter((place) => rowOf(place) === Math.max(0, row));
    this.#focus(this.#nearest(inRow, from ?? "stock"));
  }

  /** Make a change to the table without losing the focus. @param {() => void} change */
  keepingFocus(change) {
    const from = this.#focused;
    change();
    const { position } = this.#table;
    if (from === null || !position) return;
    this.#table.showTargets();
    if (position.won || this.#choosing) this.#rest();
    else if (this.#table.targets.get(from)?.hidden) {
      this.#focus(typeof from === "number" ? this.#nearest(position.freePlaces(), from) : "stock");
    }
    this.#choosing = false;
  }
}
