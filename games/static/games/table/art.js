// What is printed on a card, as shapes on a 100 x 140 grid. Ranks are strokes rather than text, so
// they look the same on every device, and rank and suit stay where the row below never covers them.
import { cardValue } from "../rules.js";

/**
 * @typedef {object} Shape
 * @property {string} paint A colour, or "ink" for the suit's own.
 * @property {Path2D} path
 * @property {number} pen The width of its line, or 0 to fill it.
 *
 * @typedef {object} Print
 * @property {boolean} large
 * @property {boolean} values Whether an A, J, Q or K shows what it counts.
 * @property {number} strip How much of a covered card's height shows.
 */

/** Each fits about 24 x 36. @type {Record<string, string>} */
const GLYPHS = {
  A: "M0 36 13 0l13 36M5 25h16",
  1: "M5 6l9-6v36",
  2: "M2 9c0-6 5-9 10-9s10 3 10 10c0 9-18 15-20 26h21",
  3: "M3 0h18L10 14c8-1 13 4 13 11s-5 11-11 11-9-2-11-6",
  4: "M19 36V0L0 26h26",
  5: "M21 0H5L3 16c3-2 6-3 9-3 7 0 11 5 11 11s-5 12-11 12c-5 0-9-2-11-5",
  6: "M17 0C8 3 1 13 1 25a11 11 0 0 0 22 0 11 11 0 0 0-22 0",
  7: "M1 0h22C15 11 10 22 9 36",
  8: "M12 16a9 8 0 0 1 0-16 9 8 0 0 1 0 16 11 10 0 0 0 0 20 11 10 0 0 0 0-20",
  9: "M7 36c9-3 16-13 16-25a11 11 0 0 0-22 0 11 11 0 0 0 22 0",
  T: "M-2 5l6-5v36M25 0c-7 0-9 8-9 18s2 18 9 18 9-8 9-18-2-18-9-18z",
  J: "M9 0h11v25c0 7-4 11-9 11s-9-3-10-8",
  Q: "M14 0C5 0 1 8 1 18s4 18 13 18 13-8 13-18S23 0 14 0zM16 25l12 13",
  K: "M2 0v36M22 0 2 22m9-9 13 23",
};

/** Each fits 40 x 40. @type {Record<string, string>} */
const SUITS = {
  c: "M20 0a9.5 9.5 0 0 0-7.5 15.300A9.5 9.5 0 1 0 18 28c0 5-2 9-6 12h16c-4-3-6-7-6-12a9.5 9.5 0 1 0 5.5-12.700A9.5 9.5 0 0 0 20 0z",
  d: "M20 0q7 11 17 20-10 9-17 20Q13 29 3 20 13 11 20 0z",
  h: "M20 39C13 30 1 23 1 12 1 5 6 2 11 2c4 0 8 3 9 7 1-4 5-7 9-7 5 0 10 3 10 10 0 11-12 18-19 27z",
  s: "M20 0C14 9 2 14 2 24c0 6 4 9 8 9 3 0 6-1 8-4 0 5-2 8-6 11h16c-4-3-6-6-6-11 2 3 5 4 8 4 4 0 8-3 8-9C38 14 26 9 20 0z",
};

const GOLD = "#e9b23a";
/** A paint and a pen. @type {Record<string, [string, number]>} */
const BRUSHES = {
  ink: ["ink", 0],
  line: ["ink", 2.2],
  stripe: ["ink", 4],
  gold: [GOLD, 0],
  trim: [GOLD, 3],
  skin: ["#f6d58e", 0],
  dune: [`${GOLD}38`, 0],
};

/**
 * @param {string | [string, number]} brush @param {string} outline
 * @param {[x: number, y: number, across: number, down?: number]} [at] Where, and how enlarged.
 * @returns {Shape}
 */
function shape(brush, outline, [x, y, across, down = across] = [0, 0, 1]) {
  const [paint, pen] = typeof brush === "string" ? BRUSHES[brush] : brush;
  const path = new Path2D();
  path.addPath(new Path2D(outline), { a: across, d: down, e: x, f: y });
  return { paint, path, pen };
}

/** @param {number} x @param {number} y @param {number} r */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;

const COLLAR = [
  shape("ink", "M18 140c2-13 14-20 32-20s30 7 32 20z"),
  shape("trim", "M29 126c9 10 33 10 42 0M23 132c4 4 7 6 11 7m43-7c-4 4-7 6-11 7"),
];

/** A jackal, a queen and a pharaoh. @type {Record<string, Shape[]>} */
const COURTS = {
  J: [
    shape("gold", "M56 82c14-2 21 8 21 22v28H52z"),
    shape("line", "M64 91h10m-10 8h13m-14 8h14m-15 8h15"),
    ...COLLAR,
    shape(
      "ink",
      "M41 82l3-26 9 20 9-20 4 28c2 12-2 24-4 39H42c3-6 3-12 0-17l-23-2c-4-1-5-6-2-8l17-6z",
    ),
    shape("gold", "M59 80l2-14 2 15zM36 92q6-6 13-2-6 5-13 2z"),
    shape("trim", "M43 120h19"),
  ],
  Q: [
    ...COLLAR,
    shape(
      "skin",
      "M33 84l-6 14 4 2-1 3 2 2c-1 5 2 7 6 7l6-1c1 4 0 8-2 11 5 5 13 5 19 0-4-8-4-16-1-25z",
    ),
    shape("ink", "M32 85l8-28c15-4 33 1 44 12L61 100c-6-10-16-15-29-15z"),
    shape("trim", "M33 83c13 0 23 5 29 14M37 70c14-1 27 4 36 13"),
    shape("line", "M36 93q4-3 8 0h4"),
    shape("ink", "M54 101a3.5 3.5 0 1 0 .1 0z"),
  ],
  K: [
    ...COLLAR,
    shape(
      "gold",
      "M50 57c-13 0-20 5-23 15l-12 35 15 7v20h11v-20h18v20h11v-20l15-7-12-35c-3-10-10-15-23-15z",
    ),
    shape(
      "stripe",
      "M26 77h12m24 0h12M23 86h15m24 0h15M20 95h18m24 0h18M17 104h24m18 0h24M30 119h11m18 0h11M30 128h11m18 0h11M38 61l3 11m21-11-3 11M50 57v15",
    ),
    shape("ink", "M35 72h30v24c0 8-4 14-7 18H42c-3-4-7-10-7-18zM46 112h8l2 17H44z"),
    shape("skin", "M37 78h26v16c0 10-7 16-13 16s-13-6-13-16z"),
    shape("line", "M39 87q4-3 8 0m6 0q4-3 8 0M47 102h6"),
  ],
};

const SUN_RAYS =
  "M50 56v6M50 130v6M10 96h6M84 96h6M22 68l4 4M74 120l4 4M78 68l-4 4M26 120l-4 4" +
  "M35 59l2 6M63 127l2 6M65 59l-2 6M37 127l-2 6M13 81l6 2M81 109l6 2M87 81l-6 2M19 109l-6 2";

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if (rank in COURTS) return COURTS[rank];
  if (rank !== "A") {
    return [shape("dune", "M6 140 50 62l44 78z"), shape("ink", SUITS[suit], [22, 70, 1.4])];
  }
  const sun = [shape("skin", circle(50, 96, 29)), shape("trim", SUN_RAYS)];
  return [...sun, shape("ink", SUITS[suit], [30, 76, 1])];
}

/** What a card counts, ending at `right`. @param {string} card @param {number} right @param {number} top */
function value(card, right, top, size = 0.62) {
  const digits = [...String(cardValue(card))];
  const step = 29 * size;
  return digits.map((digit, at) =>
    shape(["ink", 7 * size], GLYPHS[digit], [right - (digits.length - at) * step, top, size]),
  );
}

/** @param {string} card @param {boolean} covered @param {boolean} valued */
function usualFace(card, covered, valued) {
  const [rank, suit] = card;
  return [
    // A picture would show only as slivers between the cards below.
    ...(covered ? [] : picture(rank, suit)),
    shape(["ink", 7], GLYPHS[rank], [13, 11, 1]),
    shape("ink", SUITS[suit], valued ? [70, 36, 0.46] : [60, 13, 0.78]),
    ...(valued ? value(card, 91, 9) : []),
  ];
}

/** Where a glyph begins and ends across, if not from 1 to 23. @type {Record<string, number[]>} */
const EXTENTS = { A: [0, 26], 4: [0, 26], T: [-2, 34], J: [1, 20], Q: [1, 28], K: [2, 24] };
/** A glyph is hard to read once it is stretched wider than this. */
const WIDEST = 1.45;

/** @param {string} rank @param {number} width @param {number} height @param {number} pen */
function rankFilling(rank, width, height, pen) {
  const [left, right] = EXTENTS[rank] ?? [1, 23];
  const down = (height - pen) / (rank === "Q" ? 38 : 36);
  const across = Math.min((width - pen) / (right - left), down * WIDEST);
  const x = 5 + width / 2 - (across * (left + right)) / 2;
  return shape(["ink", pen], GLYPHS[rank], [x, 4 + pen / 2, across, down]);
}

/** @param {string} card @param {number | null} strip Null if all of it shows. @param {boolean} valued */
function largeFace(card, strip, valued) {
  const [rank, suit] = card;
  if (strip === null) {
    return [
      rankFilling(rank, 90, 96, 14),
      shape("ink", SUITS[suit], [valued ? 8 : 34, 104, 0.8]),
      ...(valued ? value(card, 94, 107, 0.72) : []),
    ];
  }
  return [
    rankFilling(rank, 64, strip - 8, strip / 8 + 2),
    shape("ink", SUITS[suit], [71, 6, 0.62]),
    ...(valued ? value(card, 97, 35, 0.45) : []),
  ];
}

/** The face of a card such as "Th". @param {string} card @param {boolean} covered @param {Print} print */
export function face(card, covered, { large, values, strip }) {
  const valued = values && "AJQK".includes(card[0]);
  return large ? largeFace(card, covered ? strip : null, valued) : usualFace(card, covered, valued);
}
