// Where each card of a position belongs, and how it looks there.
/** @import { Position } from "../rules.js" */
/** @import { Layout, Spot } from "./layout.js" */
import { rowOf } from "../rules.js";
import { sunRay } from "./layout.js";

/**
 * @typedef {object} Pose
 * @property {Spot} spot
 * @property {number} z
 * @property {"free" | "covered" | "down" | "taken" | "ray"} look
 * @property {boolean} [buried] So deep in a pile that it need not be painted.
 * @property {number} [delay] In milliseconds.
 */

const SHOWN_OF_A_PILE = 4;
const SUNBURST_MS = 500;

/** A card's spot in a pile, which grows a little thicker. @param {Spot} spot @param {number} at */
const stacked = (spot, at) => ({ ...spot, y: spot.y - Math.min(at, SHOWN_OF_A_PILE - 1) * 1.2 });

/** Every card's pose, by deck index. @param {Position} position @param {Layout} layout */
export function posesOf(position, layout) {
  const { talon, drawn, taken, won, stockSize } = position;
  /** @type {Pose[]} */
  const poses = layout.pyramid.map((spot, place) => ({
    spot,
    z: 1 + rowOf(place),
    look: position.freeIndex(place) === null ? "covered" : "free",
  }));
  talon.forEach((index, at) => {
    const onWaste = at < drawn;
    const height = onWaste ? at : talon.length - 1 - at;
    const depth = (onWaste ? drawn : stockSize) - 1 - height;
    const faceUp = onWaste || (position.variant.openStock && depth === 0);
    poses[index] = {
      spot: stacked(onWaste ? layout.waste : layout.stock, height),
      z: (onWaste ? 100 : 20) + height,
      look: faceUp && position.deck[index] ? "free" : "down",
      // The lowest few give the pile its thickness, and the top few show during quick draws.
      buried: depth > 2 && height >= SHOWN_OF_A_PILE - 1,
    };
  });
  taken.forEach((index, at) => {
    poses[index] = {
      spot: { ...layout.taken, turn: ((at * 7) % 11) - 5 },
      z: 200 + at,
      look: "taken",
      buried: taken.length - at > SHOWN_OF_A_PILE,
    };
  });
  if (won) {
    const rays = taken.filter((index) => index < position.size);
    for (const pose of poses) pose.buried = true;
    rays.forEach((index, at) => {
      const delay = (SUNBURST_MS * at) / rays.length;
      poses[index] = { spot: sunRay(layout, at, rays.length), z: 200 + at, look: "ray", delay };
    });
  }
  return poses;
}
