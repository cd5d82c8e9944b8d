// Card faces, drawn on a 100 x 140 grid. Ranks are strokes rather than text, so they look the same
// on every device, and rank and suit stay in the top 54 units, which the row below never covers.
import { cardValue } from "../rules.js";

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

/** @param {string} paint @param {string} outline @param {string} [transform] */
const path = (paint, outline, transform = "") =>
  `<path class="pt-${paint}" d="${outline}"${transform && ` transform="${transform}"`}/>`;

const COLLAR =
  path("ink", "M18 140c2-13 14-20 32-20s30 7 32 20z") +
  path("trim", "M29 126c9 10 33 10 42 0M23 132c4 4 7 6 11 7m43-7c-4 4-7 6-11 7");

/** A jackal, a queen and a pharaoh. @type {Record<string, string>} */
const COURTS = {
  J:
    path("gold", "M56 82c14-2 21 8 21 22v28H52z") +
    path("line", "M64 91h10m-10 8h13m-14 8h14m-15 8h15") +
    COLLAR +
    path(
      "ink",
      "M41 82l3-26 9 20 9-20 4 28c2 12-2 24-4 39H42c3-6 3-12 0-17l-23-2c-4-1-5-6-2-8l17-6z",
    ) +
    path("gold", "M59 80l2-14 2 15zM36 92q6-6 13-2-6 5-13 2z") +
    path("trim", "M43 120h19"),
  Q:
    COLLAR +
    path(
      "skin",
      "M33 84l-6 14 4 2-1 3 2 2c-1 5 2 7 6 7l6-1c1 4 0 8-2 11 5 5 13 5 19 0-4-8-4-16-1-25z",
    ) +
    path("ink", "M32 85l8-28c15-4 33 1 44 12L61 100c-6-10-16-15-29-15z") +
    path("trim", "M33 83c13 0 23 5 29 14M37 70c14-1 27 4 36 13") +
    path("line", "M36 93q4-3 8 0h4") +
    path("ink", "M54 101a3.5 3.5 0 1 0 .1 0z"),
  K:
    COLLAR +
    path(
      "gold",
      "M50 57c-13 0-20 5-23 15l-12 35 15 7v20h11v-20h18v20h11v-20l15-7-12-35c-3-10-10-15-23-15z",
    ) +
    path(
      "stripe",
      "M26 77h12m24 0h12M23 86h15m24 0h15M20 95h18m24 0h18M17 104h24m18 0h24M30 119h11m18 0h11M30 128h11m18 0h11M38 61l3 11m21-11-3 11M50 57v15",
    ) +
    path("ink", "M35 72h30v24c0 8-4 14-7 18H42c-3-4-7-10-7-18zM46 112h8l2 17H44z") +
    path("skin", "M37 78h26v16c0 10-7 16-13 16s-13-6-13-16z") +
    path("line", "M39 87q4-3 8 0m6 0q4-3 8 0M47 102h6"),
};

const SUN_RAYS =
  "M50 56v6M50 130v6M10 96h6M84 96h6M22 68l4 4M74 120l4 4M78 68l-4 4M26 120l-4 4" +
  "M35 59l2 6M63 127l2 6M65 59l-2 6M37 127l-2 6M13 81l6 2M81 109l6 2M87 81l-6 2M19 109l-6 2";

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if (rank in COURTS) return COURTS[rank];
  if (rank !== "A") {
    return (
      path("dune", "M4 140 50 62l46 78z") + path("ink", SUITS[suit], "translate(22 70) scale(1.4)")
    );
  }
  const sun = `<circle class="pt-skin" cx="50" cy="96" r="29"/>${path("trim", SUN_RAYS)}`;
  return sun + path("ink", SUITS[suit], "translate(30 76)");
}

/** The number that an A, J, Q or K counts, shown if the player asks. @param {number} value */
function valueTag(value) {
  const digits = [...String(value)];
  const left = 92 - digits.length * 19;
  const strokes = digits.map((digit, at) =>
    path("rank", GLYPHS[digit], `translate(${left + at * 18} 9) scale(.62)`),
  );
  return `<g class="pt-value">${strokes.join("")}</g>`;
}

/** The face of a card such as "Th", as SVG markup. @param {string} card */
export function faceMarkup(card) {
  const [rank, suit] = card;
  const lettered = "AJQK".includes(rank);
  return `<svg viewBox="0 0 100 140" preserveAspectRatio="xMidYMin meet" aria-hidden="true">${[
    `<g class="pt-picture">${picture(rank, suit)}</g>`,
    path("rank", GLYPHS[rank], "translate(13 11)"),
    path(`ink pt-index${lettered ? " pt-makes-room" : ""}`, SUITS[suit]),
    lettered ? valueTag(cardValue(card)) : "",
  ].join("")}</svg>`;
}
