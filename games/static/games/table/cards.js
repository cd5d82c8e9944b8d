// The cards as they are seen: one element for each, which CSS glides to wherever it next belongs.
/** @import { Position } from "../rules.js" */
/** @import { Layout, Spot } from "./layout.js" */
import { afterPaint, append, setAttribute } from "../dom.js";
import { rowOf } from "../rules.js";
import { faceMarkup } from "./art.js";
import { sunRay } from "./layout.js";
import { dealFrom, flip, glint, shake, transformOf } from "./motion.js";

/**
 * @typedef {object} Pose
 * @property {Spot} spot
 * @property {number} z
 * @property {"free" | "covered" | "down" | "taken" | "ray"} look
 * @property {boolean} [buried] So deep in a pile that it need not be painted.
 * @property {number} [delay] In milliseconds.
 */

const SHOWN_OF_A_PILE = 4;
const DEAL_MS = 420;
const SUNBURST_MS = 500;

/** A card's spot in a pile, which grows a little thicker. @param {Spot} spot @param {number} at */
const stacked = (spot, at) => ({ ...spot, y: spot.y - Math.min(at, SHOWN_OF_A_PILE - 1) * 1.2 });

/** Every card's pose, by deck index. @param {Position} position @param {Layout} layout */
function posesOf(position, layout) {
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

/** @param {Pose} a @param {Pose} b */
const samePose = (a, b) =>
  a.z === b.z &&
  a.look === b.look &&
  a.buried === b.buried &&
  a.spot.x === b.spot.x &&
  a.spot.y === b.spot.y &&
  a.spot.scale === b.spot.scale;

class Card {
  /** @type {string | null} */
  #name = null;
  /** @type {Pose | null} */
  pose = null;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.element = append("div", "pt-card", parent);
    this.face = append("div", "pt-face", this.element);
  }

  /** @param {string | null} name @param {Pose} pose @param {boolean} animated */
  show(name, pose, animated) {
    const { element, face } = this;
    if (name && name !== this.#name && pose.look !== "down") {
      this.#name = name;
      face.innerHTML = faceMarkup(name);
      face.dataset.suit = name[1];
    }
    const was = this.pose;
    this.pose = pose;
    if (was && samePose(was, pose)) return;
    element.style.transform = transformOf(pose.spot);
    element.style.zIndex = String(pose.z);
    element.style.transitionDelay = pose.delay ? `${pose.delay}ms` : "";
    setAttribute(element, "data-look", pose.look);
    setAttribute(element, "data-buried", Boolean(pose.buried));
    if (animated && was?.look === "down" && pose.look !== "down" && !pose.buried) flip(face);
  }
}

export class Cards {
  /** @type {Card[]} */
  #cards = [];
  /** @type {(Animation | null)[]} */
  #dealing = [];

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.element = append("div", "pt-cards", parent);
    this.element.ariaHidden = "true";
  }

  /** @param {Position} position @param {Layout} layout @param {boolean} animated */
  show(position, layout, animated) {
    if (this.#cards.length !== position.deck.length) {
      this.element.replaceChildren();
      this.#cards = position.deck.map(() => new Card(this.element));
    }
    this.finishDeal();
    setAttribute(this.element, "data-still", !animated);
    posesOf(position, layout).forEach((pose, index) => {
      this.#cards[index].show(position.deck[index], pose, animated);
    });
    if (!animated) {
      // Settle the new places now, so that the next change glides from them.
      this.element.getBoundingClientRect();
      setAttribute(this.element, "data-still", false);
    }
  }

  /** Fly the pyramid out of the stock. @param {Layout} layout */
  deal({ pyramid, stock }) {
    this.#dealing = pyramid.map((_, place) =>
      dealFrom(this.#cards[place].element, stock, (DEAL_MS * place) / pyramid.length),
    );
  }

  finishDeal() {
    for (const animation of this.#dealing.splice(0)) animation?.finish();
  }

  /** Set a flag on just these cards. @param {string} flag @param {number[]} indexes */
  flag(flag, indexes) {
    const name = `data-${flag}`;
    /** @type {Element[]} */
    const wanted = indexes.map((index) => this.#cards[index].element);
    for (const element of [...this.element.querySelectorAll(`[${name}]`), ...wanted]) {
      setAttribute(element, name, wanted.includes(element));
    }
  }

  /** @param {number} index */
  shake(index) {
    shake(this.#cards[index].face);
  }

  /** @param {number} index */
  glint(index) {
    const { pose } = this.#cards[index];
    if (pose) afterPaint(() => glint(this.element, pose.spot));
  }

  /** @param {number} index @param {{ x: number, y: number } | null} offset Null lets it go. */
  drag(index, offset) {
    const { element, pose } = this.#cards[index];
    if (!pose) return;
    const { x, y } = offset ?? { x: 0, y: 0 };
    setAttribute(element, "data-dragged", offset !== null);
    element.style.transform = transformOf({ ...pose.spot, x: pose.spot.x + x, y: pose.spot.y + y });
  }
}
