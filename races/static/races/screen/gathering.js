// Everyone's name, as large as will fit.
import { append, part, setAttribute, setText } from "../../games/dom.js";
import { find } from "../../site/js/dom.js";
import { gettext, interpolate } from "../../site/js/i18n.js";

/**
 * @typedef {object} Company
 * @property {string} heading
 * @property {string} note
 * @property {{ id: number | string, name: string, ready?: boolean, away?: boolean }[]} people
 */

/** In the screen's own unit. */
const SIZE = { largest: 3.3, smallest: 0.4, step: 0.96 };
/** Among more names than this, a newcomer would not spot their own. */
const CROWD = 40;

export class Gathering {
  /** @type {Map<number | string, HTMLElement>} */
  #names = new Map();
  #fitted = "";
  #list;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.#list = part(root, "names");
  }

  /** @param {Company} company */
  show({ heading, note, people }) {
    setText(part(this.root, "gathering-heading"), heading);
    setText(part(this.root, "gathering-note"), note);
    const arrival = people.findLast(({ id }) => !this.#names.has(id));
    const welcome = part(this.root, "newest");
    if (people.length <= CROWD) setText(welcome, "");
    else if (arrival)
      setText(welcome, interpolate(gettext("%(name)s joined."), { name: arrival.name }));
    const ids = new Set(people.map(({ id }) => id));
    for (const [id, element] of this.#names) {
      if (ids.has(id)) continue;
      element.remove();
      this.#names.delete(id);
    }
    for (const { id, name, ready = false, away = false } of people) {
      const element = this.#names.get(id) ?? this.#add(id);
      setText(find("bdi", HTMLElement, element), name);
      setAttribute(element, "data-ready", ready && !away);
      setAttribute(element, "data-away", away);
    }
    this.#fit();
  }

  /** @param {number | string} id */
  #add(id) {
    const element = append("li", "", this.#list);
    append("bdi", "", element);
    this.#names.set(id, element);
    return element;
  }

  #fit() {
    const list = this.#list;
    const toFit = `${list.clientWidth} ${list.clientHeight} ${list.textContent}`;
    if (toFit === this.#fitted) return;
    this.#fitted = toFit;
    for (let size = SIZE.largest; size > SIZE.smallest; size *= SIZE.step) {
      list.style.setProperty("--size", String(size));
      const last = /** @type {HTMLElement | null} */ (list.lastElementChild);
      if (!last || last.offsetTop + last.offsetHeight <= list.clientHeight) return;
    }
  }
}
