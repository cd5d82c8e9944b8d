// One card on its way to wherever it next belongs.
/** @import { Spot } from "./layout.js" */
/** @import { Pose } from "./poses.js" */
/** @import { Flag, Printer } from "./printer.js" */
/** @import { Figure } from "./surface.js" */
import { between, Movement, mix, PACES, shakeTurn } from "./motion.js";

/** Of a card's height. */
const LIFT = 0.06;
const DRAGGED_Z = 999;
/** A dealt card fades in over this share of its way. */
const FADE_IN = 0.15;

/** @param {Pose} a @param {Pose} b */
const samePose = (a, b) =>
  a.z === b.z &&
  a.look === b.look &&
  a.buried === b.buried &&
  a.spot.x === b.spot.x &&
  a.spot.y === b.spot.y &&
  a.spot.scale === b.spot.scale;

export class Card {
  /** @type {string | null} */
  #name;
  /** @type {Set<Flag>} */
  #flags = new Set();
  /** @type {Map<"glide" | "deal" | "flip" | "shake", Movement>} */
  #movements = new Map();
  /** Where its glide or its deal began. @type {Spot} */
  #from;
  /** @type {Spot | null} */
  #held = null;
  /** As last painted. @type {Figure | null} */
  #figure = null;
  #wasMarked = false;
  #hasChanged = true;
  /** @type {HTMLCanvasElement | null} */
  #print = null;

  /** @param {string | null} name @param {Pose} pose */
  constructor(name, pose) {
    this.#name = name;
    this.pose = pose;
    this.#from = pose.spot;
  }

  get isMoving() {
    return this.#movements.size > 0 && !this.pose.buried;
  }

  get #way() {
    return this.#movements.has("deal") ? "deal" : "glide";
  }

  /** @param {string | null} name @param {Pose} pose */
  glideTo(name, pose) {
    const was = this.pose;
    if (name === this.#name && samePose(was, pose)) return;
    const from = this.#spotAt(performance.now());
    const isAlike = pose.look === was.look && pose.spot.scale === was.spot.scale;
    if (name !== this.#name || !isAlike || pose.buried) this.#print = null;
    this.#name = name;
    this.pose = pose;
    this.#hasChanged = true;
    if (pose.buried) this.#movements.clear();
    else if (pose.spot.x !== was.spot.x || pose.spot.y !== was.spot.y) this.#glideFrom(from);
    if (was.look === "down" && pose.look !== "down") this.#begin("flip");
  }

  /** @param {string | null} name @param {Pose} pose */
  jumpTo(name, pose) {
    this.#name = name;
    this.pose = pose;
    this.#figure = this.#print = null;
    this.#movements.delete("glide");
  }

  /** @param {Spot} stock @param {number} delayMs */
  dealFrom(stock, delayMs) {
    this.#from = { ...stock, turn: -12 };
    this.#begin("deal", delayMs);
  }

  finishDeal() {
    if (this.#movements.delete("deal")) this.#hasChanged = true;
  }

  shake() {
    this.#begin("shake");
  }

  /** @param {Flag} flag @param {boolean} isOn */
  flag(flag, isOn) {
    if (this.#flags.has(flag) === isOn) return;
    this.#flags = new Set([...this.#flags, flag].filter((each) => isOn || each !== flag));
    this.#print = null;
    this.#hasChanged = true;
  }

  /** @param {Spot | null} spot Null lets it glide back. */
  hold(spot) {
    if (!spot && this.#held) this.#glideFrom(this.#held);
    this.#held = spot;
    this.#hasChanged = true;
  }

  /** Whether it was in sight, and a tap has just lifted it or sent it gliding. @param {number} now */
  isSettingOff(now) {
    if (!this.#hasChanged || !this.#figure) return false;
    const isLifting = this.#flags.has("marked") && !this.#wasMarked;
    return isLifting || this.#movements.get("glide")?.isUnderWay(now) === true;
  }

  /** As it last looked, but a step further if it is setting off. @param {number} now @param {number} cardHeight */
  stepAt(now, cardHeight) {
    if (!this.#figure || !this.isSettingOff(now)) return this.#figure;
    const { x, y } = this.#liftedAt(now, cardHeight);
    return { ...this.#figure, at: { ...this.#figure.at, x, y } };
  }

  /** Null while it is buried, or has yet to fly out of a pile. @param {number} now @param {Printer} printer @param {number} cardHeight */
  figureAt(now, printer, cardHeight) {
    const awaitsTurn = this.#progress(this.#figure ? "deal" : this.#way, now) === 0;
    if (this.pose.buried || awaitsTurn) this.#figure = null;
    else if (!this.#figure || this.#hasChanged || this.isMoving) {
      this.#figure = this.#newFigure(now, printer, cardHeight);
    }
    this.#hasChanged = false;
    for (const [kind, movement] of this.#movements) {
      if (movement.isOver(now)) this.#movements.delete(kind);
    }
    return this.#figure;
  }

  /** @param {number} now @param {Printer} printer @param {number} cardHeight @returns {Figure} */
  #newFigure(now, printer, cardHeight) {
    const at = this.#liftedAt(now, cardHeight);
    this.#wasMarked = this.#flags.has("marked");
    at.turn += shakeTurn(this.#progress("shake", now));
    this.#print ??= printer.card(this.#name, this.pose, this.#flags);
    const print = this.#print;
    const size = at.scale / this.pose.spot.scale;
    const squeeze = mix(0.25, 1, this.#progress("flip", now));
    const opacity = Math.min(1, this.#progress("deal", now) / FADE_IN);
    return {
      at,
      reach: printer.reach(at, this.#flags),
      z: this.#held ? DRAGGED_Z : this.pose.z,
      paint(context) {
        context.scale(size * squeeze, size);
        context.globalAlpha = opacity;
        context.drawImage(print, -print.width / 2, -print.height / 2);
      },
    };
  }

  /** @param {"deal" | "flip" | "shake"} kind */
  #begin(kind, delayMs = 0) {
    this.#movements.set(kind, new Movement(PACES[kind], delayMs));
  }

  /** @param {Spot} from */
  #glideFrom(from) {
    const { look, delay } = this.pose;
    const pace = look === "taken" || look === "ray" ? PACES[look] : PACES.glide;
    this.#from = from;
    this.#movements.set("glide", new Movement(pace, delay));
  }

  /** @param {"glide" | "deal" | "flip" | "shake"} kind @param {number} now */
  #progress(kind, now) {
    return this.#movements.get(kind)?.progress(now) ?? 1;
  }

  /** @param {number} now @param {number} cardHeight */
  #liftedAt(now, cardHeight) {
    const at = this.#spotAt(now);
    if (this.#flags.has("marked")) at.y -= LIFT * cardHeight * at.scale;
    return at;
  }

  /** @param {number} now */
  #spotAt(now) {
    if (this.#held) return { turn: 0, ...this.#held };
    return between(this.#from, this.pose.spot, this.#progress(this.#way, now));
  }
}
