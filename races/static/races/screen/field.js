// A race under way: the outline of each pyramid, and never a card.
/** @import { Race, Racer } from "../feed.js" */
import { part, setAttribute, setText } from "../../games/dom.js";
import { VARIANTS } from "../../games/rules.js";
import { locale } from "../../site/js/i18n.js";
import { serverNow } from "../../site/js/time.js";
import { inOrder, RacerOutline } from "../standings.js";
import { Pages } from "./pages.js";
import { Tiles } from "./tiles.js";

const SIDE_BY_SIDE = 4;
const MOST_AT_ONCE = 50;
const LEADERS = 10;
const ON_A_PAGE = 36;
const ASPECT = { upright: 0.5, wide: 4.2, leader: 7, crowd: 5.5 };
/** Places change far more often than an eye can follow. */
const REORDER_MS = 1500;
const BY_NAME = new Intl.Collator(locale, { numeric: true });

export class Field {
  /** @type {Racer[]} */
  #order = [];
  #orderedAt = 0;
  #code = "";
  #decimals = 1;
  #variant = "";
  #front;
  #crowd;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @param {HTMLElement} element */
    const painter = (element) => {
      const outline = new RacerOutline(element, VARIANTS[this.#variant]);
      return (/** @type {Racer} */ racer) => {
        outline.showRacer(racer, this.#decimals);
        setAttribute(element, "data-rank", String(racer.rank));
      };
    };
    this.#front = new Tiles(part(root, "front"), painter);
    this.#crowd = new Pages(part(root, "crowd"), painter);
  }

  /** @param {Race} race */
  show(race) {
    this.#variant = race.variant;
    this.#decimals = race.time_decimals;
    const count = Math.ceil((Date.parse(race.starts_at ?? "") - serverNow()) / 1000);
    part(this.root, "countdown").hidden = count <= 0;
    setText(part(this.root, "count"), String(Math.max(count, 0)));

    const racers = this.#steadily(race);
    const isCrowd = racers.length > MOST_AT_ONCE;
    // The crowd stays in one order, so that anyone can find themselves.
    const crowd = isCrowd ? [...racers].sort((a, b) => BY_NAME.compare(a.name, b.name)) : [];
    this.#crowd.show(crowd, ON_A_PAGE, ASPECT.crowd);
    if (isCrowd) this.#front.show(racers.slice(0, LEADERS), ASPECT.leader);
    else this.#front.show(racers, racers.length > SIDE_BY_SIDE ? ASPECT.wide : ASPECT.upright);
  }

  /** The latest progress, in the order and with the ranks of a moment ago. @param {Race} race */
  #steadily(race) {
    if (race.code !== this.#code || performance.now() - this.#orderedAt >= REORDER_MS) {
      this.#code = race.code;
      this.#order = inOrder(race);
      this.#orderedAt = performance.now();
    }
    const latest = new Map(race.racers.map((racer) => [racer.id, racer]));
    return this.#order.map((was) => ({ ...(latest.get(was.id) ?? was), rank: was.rank }));
  }
}
