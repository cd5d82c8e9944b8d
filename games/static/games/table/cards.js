// The cards as they are seen. They share one canvas, so that a move's first frame costs the
// browser no style, layout or layers.
/** @import { Position } from "../rules.js" */
/** @import { Layout, Spot } from "./layout.js" */
/** @import { Flag } from "./printer.js" */
/** @import { Figure } from "./surface.js" */
import { afterPaint } from "../dom.js";
import { Card } from "./card.js";
import { Movement, mix, PACES } from "./motion.js";
import { posesOf } from "./poses.js";
import { loadBack, Printer } from "./printer.js";
import { Surface } from "./surface.js";

const DEAL_MS = 420;
/** Room round the table for a marked card's shadow, in card widths. */
const MARGIN = 0.25;
const GLINT_Z = 150;

/** @param {number} value @param {number} edge @param {number} length */
const within = (value, edge, length) => Math.max(edge, Math.min(length - edge, value));

export class Cards {
  /** @type {Card[]} */
  #cards = [];
  /** @type {{ spot: Spot, movement: Movement }[]} */
  #glints = [];
  /** @type {{ layout: Layout, printer: Printer } | null} */
  #arranged = null;
  #isFrameDue = false;
  #onlyShifted = false;
  back = loadBack();
  #table;
  #surface;

  /** @param {HTMLElement} table */
  constructor(table) {
    this.#table = table;
    this.#surface = new Surface(table);
    this.element = this.#surface.element;
  }

  /** Begin afresh, at a new size or in new colours. @param {Position} position @param {Layout} layout */
  arrange(position, layout) {
    const surface = this.#surface;
    surface.resize(layout.width, layout.height, MARGIN * layout.cardWidth);
    const printer = new Printer(this.#table, layout, this.back, surface.density);
    this.#arranged = { layout, printer };
    const kept = this.#cards.length === position.deck.length ? this.#cards : [];
    this.#cards = posesOf(position, layout).map((pose, index) => {
      kept[index]?.jumpTo(position.deck[index], pose);
      return kept[index] ?? new Card(position.deck[index], pose);
    });
    this.#glints = [];
    // A resize is heard after the frame's callbacks, and would leave that frame blank.
    if (kept.length) this.#paint();
    else this.#paintSoon();
  }

  /** @param {Position} position @param {Layout} layout */
  show(position, layout) {
    this.finishDeal();
    posesOf(position, layout).forEach((pose, index) => {
      this.#cards[index].glideTo(position.deck[index], pose);
    });
  }

  /** Fly the pyramid out of the stock. @param {Layout} layout */
  deal({ pyramid, stock }) {
    for (const place of pyramid.keys()) {
      this.#cards[place].dealFrom(stock, (DEAL_MS * place) / pyramid.length);
    }
    this.#paintSoon();
  }

  finishDeal() {
    for (const card of this.#cards) card.finishDeal();
    this.#paintSoon();
  }

  /** Set a flag on just these cards. @param {Flag} flag @param {number[]} indexes */
  flag(flag, indexes) {
    for (const [index, card] of this.#cards.entries()) card.flag(flag, indexes.includes(index));
    this.#paintSoon();
  }

  /** @param {number} index */
  shake(index) {
    this.#cards[index].shake();
    this.#paintSoon();
  }

  /** A glint of gold where a card was. @param {number} index */
  glint(index) {
    const { spot } = this.#cards[index].pose;
    afterPaint(() => {
      this.#glints.push({ spot, movement: new Movement(PACES.glint) });
      this.#paintSoon();
    });
  }

  /** @param {number} index @param {{ x: number, y: number } | null} offset Null lets it go. */
  drag(index, offset) {
    if (!this.#arranged) return;
    const { width, height, cardWidth, cardHeight } = this.#arranged.layout;
    const card = this.#cards[index];
    const { x, y, scale } = card.pose.spot;
    card.hold(
      offset && {
        x: within(x + offset.x, (cardWidth * scale) / 2, width),
        y: within(y + offset.y, (cardHeight * scale) / 2, height),
        scale,
      },
    );
    this.#paintSoon();
  }

  #paintSoon() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      this.#paint();
    });
  }

  #paint() {
    if (!this.#arranged) return;
    const { layout, printer } = this.#arranged;
    const now = performance.now();
    this.#glints = this.#glints.filter(({ movement }) => !movement.isOver(now));
    const cards = this.#cards;
    // A move's first frame only shifts the cards that it moves: printing them anew can wait.
    const onlyShifts = !this.#onlyShifted && cards.some((card) => card.isSettingOff(now));
    this.#onlyShifted = onlyShifts;
    const figures = cards.map((card) =>
      onlyShifts
        ? card.stepAt(now, layout.cardHeight)
        : card.figureAt(now, printer, layout.cardHeight),
    );
    this.#surface.show([
      ...figures.filter((figure) => figure !== null),
      ...this.#glints.map(({ spot, movement }) => glintAt(spot, movement.progress(now), printer)),
    ]);
    if (onlyShifts || this.#glints.length || cards.some((card) => card.isMoving)) this.#paintSoon();
  }
}

/** @param {Spot} spot @param {number} progress @param {Printer} printer @returns {Figure} */
function glintAt(spot, progress, printer) {
  const at = { ...spot, scale: spot.scale * mix(0.7, 1.7, progress), turn: 25 * progress };
  return {
    at,
    reach: printer.reach({ ...at, turn: 0 }),
    z: GLINT_Z,
    paint: (context) => printer.glint(context, at.scale, 1 - progress),
  };
}
