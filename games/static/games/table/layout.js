// Where everything lies on a table of a given size. Arithmetic only.
/** @import { Variant } from "../rules.js" */
import { rowOf, triangle } from "../rules.js";

/**
 * @typedef {{ x: number, y: number, scale: number, turn?: number }} Spot A card's centre.
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} cardWidth Of a pyramid card; the piles are drawn at their spot's scale.
 * @property {number} cardHeight
 * @property {number} rowStep From one row down to the next.
 * @property {Spot[]} pyramid
 * @property {Spot} stock
 * @property {Spot} waste
 * @property {Spot} taken
 * @property {Spot} drawButton Used where the stock's own card is in play.
 */

// Lengths are in card widths, but for those marked as pixels.
const CARD_HEIGHT = 1.4;
const COLUMN = 1.06;
const ROW_STEP = { least: 0.58, most: 0.92 };
const PILE_GAP = 0.16;
const LARGEST_PILE = 1.75;
/** Of the height to spare. */
const PILES_SHARE = 0.65;
const WIDEST_CARD_PX = 170;
const WIDEST_PILE_PX = 76;
const MARGIN_PX = 5;
/** From this width a table can afford wide margins and a centred pyramid. */
const ROOMY_PX = 900;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * The piles go under the pyramid or beside its base, whichever gives the larger cards.
 * @param {Variant} variant @param {number} width @param {number} height
 * @param {boolean} mirrored For the left-handed layout.
 * @returns {Layout}
 */
export function layOut(variant, width, height, mirrored) {
  const { rows } = variant;
  const roomy = width >= ROOMY_PX;
  const across = Math.max(1, roomy ? width * 0.95 : width - 2 * MARGIN_PX);
  const down = Math.max(1, height - 3 * MARGIN_PX);
  const base = rows * COLUMN - (COLUMN - 1);
  const tight = CARD_HEIGHT + (rows - 1) * ROW_STEP.least;
  const pileRow = CARD_HEIGHT + PILE_GAP;
  const sides = roomy ? 4 + 6 * PILE_GAP : 3 + 4 * PILE_GAP;

  const ifUnder = Math.min(across / base, down / (tight + pileRow));
  const ifBeside = Math.min(across / (base + sides), down / tight);
  const beside = ifBeside > ifUnder;
  const unit = Math.min(WIDEST_CARD_PX, Math.max(ifUnder, ifBeside));

  // Spare height goes first to piles big enough for a thumb, then to the rows.
  const spare = down / unit - tight - (beside ? 0 : pileRow);
  const piles = variant.openStock ? 4 : 3;
  const sideBySide = (base - (2 * MARGIN_PX) / unit) / (piles + (piles - 1.5) * PILE_GAP);
  const wanted = Math.min(WIDEST_PILE_PX / unit, 1 + (PILES_SHARE * spare) / pileRow, sideBySide);
  const scale = beside ? 1 : clamp(wanted, 1, LARGEST_PILE);
  const pilesHeight = beside ? 0 : scale * pileRow;
  const forSteps = down / unit - pilesHeight - CARD_HEIGHT;
  const step = clamp(forSteps / (rows - 1), ROW_STEP.least, ROW_STEP.most);
  const slack = (forSteps - step * (rows - 1)) * unit;

  const span = Math.min(across, unit * (beside ? base + 4 + 10 * PILE_GAP : base));
  const inset = beside ? 0 : MARGIN_PX;
  const left = (width - span) / 2 + inset;
  const right = width - left;
  const pile = unit * scale;
  const pileStep = pile * (1 + PILE_GAP);
  const clearOfWaste = left + 2 * pileStep + (PILE_GAP + base / 2) * unit;
  const centre = beside ? Math.max(width / 2, clearOfWaste) : width / 2;
  const top = MARGIN_PX + slack * 0.6 + (unit * CARD_HEIGHT) / 2;
  const pileY = beside
    ? top + (rows - 1) * step * unit
    : height - 2 * MARGIN_PX - (pile * CARD_HEIGHT) / 2 - slack * 0.1;

  /** @param {number} x @param {number} y @returns {Spot} */
  const spot = (x, y, size = scale) => ({ x: mirrored ? width - x : x, y, scale: size });
  const apexX = spot(centre, 0).x;
  const stockX = left + pile / 2;
  return {
    width,
    height,
    cardWidth: unit,
    cardHeight: unit * CARD_HEIGHT,
    rowStep: unit * step,
    pyramid: Array.from({ length: triangle(rows) }, (_, place) => {
      const row = rowOf(place);
      const column = place - triangle(row) - row / 2;
      return { x: apexX + column * COLUMN * unit, y: top + row * step * unit, scale: 1 };
    }),
    stock: spot(stockX, pileY),
    waste: spot(stockX + pileStep, pileY),
    taken: spot(right - pile / 2, pileY),
    drawButton: beside
      ? spot(stockX, pileY - pile * (CARD_HEIGHT + PILE_GAP))
      : spot(stockX + 2 * pileStep, pileY),
  };
}

/**
 * A place in the sunburst that the cards form when the pyramid is cleared.
 * @param {Layout} layout @param {number} at @param {number} count @returns {Spot}
 */
export function sunRay({ width, height, cardHeight }, at, count) {
  const size = Math.min(width, height);
  const scale = Math.min(1.2, (size * 0.17) / cardHeight);
  const radius = size * 0.48 - (cardHeight * scale) / 2;
  const angle = (2 * Math.PI * at) / count;
  return {
    x: width / 2 + radius * Math.sin(angle),
    y: height / 2 - radius * Math.cos(angle),
    scale,
    turn: (angle * 180) / Math.PI,
  };
}
