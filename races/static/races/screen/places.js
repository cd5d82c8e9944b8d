// Standings, with who moved up; and the podium.
import { append, part, setAttribute, setText } from "../../games/dom.js";
import { interpolate, ngettext } from "../../site/js/i18n.js";
import { Pages } from "./pages.js";
import { measure, Tiles } from "./tiles.js";

/**
 * @typedef {object} Place
 * @property {number | string} id
 * @property {number | null} rank Null for one who has earned none.
 * @property {string} name
 * @property {string} figure Such as a time or a total.
 * @property {string} [remark]
 * @property {number | null} [previous_rank]
 *
 * @typedef {{ heading: string, places: Place[] }} Places Best first.
 */

const MOST_AT_ONCE = 24;
const LEADERS = 10;
const ON_A_PAGE = { standings: 14, podium: 12 };
const ROW_ASPECT = 12;
const STEPS = 3;
const NAMES_ON_A_STEP = 4;
const LONG_NAME = 20;
/** The old order is shown first, so that the moves can be seen. */
const BEFORE_MOVING_MS = 1500;

/** @param {HTMLElement} element */
function placePainter(element) {
  element.className = "screen-place";
  const medal = append("span", "medal", element);
  const name = append("bdi", "", element);
  const moved = append("span", "screen-moved", element);
  const remark = append("span", "screen-remark", element);
  const figure = append("b", "", element);
  return (/** @type {Place} */ place) => {
    const { rank, previous_rank } = place;
    const rise = rank && previous_rank ? previous_rank - rank : 0;
    setText(medal, String(rank ?? "–"));
    setAttribute(medal, "data-rank", String(rank));
    setText(name, place.name);
    setText(moved, rise ? `${rise > 0 ? "▲" : "▼"}${Math.abs(rise)}` : "");
    setAttribute(element, "data-moved", rise ? (rise > 0 ? "up" : "down") : null);
    setText(remark, place.remark ?? "");
    setText(figure, place.figure);
  };
}

export class Table {
  #began = 0;
  #leaders;
  #rest;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.#leaders = new Tiles(part(root, "leaders"), placePainter);
    this.#rest = new Pages(part(root, "chasers"), placePainter);
  }

  enter() {
    this.#began = performance.now();
    this.#rest.restart();
  }

  /** @param {Places} standings */
  show({ heading, places }) {
    setText(part(this.root, "standings-heading"), heading);
    const leaders = places.slice(0, places.length > MOST_AT_ONCE ? LEADERS : MOST_AT_ONCE);
    this.#rest.show(places.slice(leaders.length), ON_A_PAGE.standings, ROW_ASPECT);
    if (performance.now() - this.#began < BEFORE_MOVING_MS) {
      const before = (/** @type {Place} */ place) => place.previous_rank ?? places.length;
      leaders.sort((a, b) => before(a) - before(b));
    }
    this.#leaders.show(leaders, ROW_ASPECT);
  }
}

export class Podium {
  #drawn = "";
  #rest;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.#rest = new Pages(part(root, "others"), placePainter);
  }

  enter() {
    this.#rest.restart();
  }

  /** @param {Places} results */
  show({ heading, places }) {
    setText(part(this.root, "podium-heading"), heading);
    const sharing = Array.from({ length: STEPS }, (_, index) =>
      places.filter(({ rank }) => rank === index + 1),
    );
    const named = sharing.flatMap((step) => step.slice(0, NAMES_ON_A_STEP));
    const rest = places.filter((place) => !named.includes(place));
    const steps = part(this.root, "steps");
    steps.hidden = !named.length;
    this.#rest.show(rest, ON_A_PAGE.podium, ROW_ASPECT);
    measure(steps);
    if (JSON.stringify(sharing) === this.#drawn) return;
    this.#drawn = JSON.stringify(sharing);
    steps.replaceChildren();
    for (const step of sharing) if (step.length) drawStep(step, append("li", "", steps));
  }
}

/** @param {Place[]} sharing @param {HTMLElement} element */
function drawStep(sharing, element) {
  const [{ rank, figure }] = sharing;
  element.dataset.rank = String(rank);
  const names = append("div", "screen-winners", element);
  setAttribute(names, "data-small", sharing.length > 1 || sharing[0].name.length > LONG_NAME);
  for (const { name } of sharing.slice(0, NAMES_ON_A_STEP)) {
    append("bdi", "", names).textContent = name;
  }
  const count = sharing.length - NAMES_ON_A_STEP;
  if (count > 0) {
    const more = ngettext("and %(count)s more", "and %(count)s more", count);
    append("span", "", names).textContent = interpolate(more, { count });
  }
  const block = append("div", "screen-step", element);
  append("b", "", block).textContent = String(rank);
  append("span", "", block).textContent = figure;
}
