// Paints one card, in the colours that table.css names and the print that the player chose.
/** @import { Print, Shape } from "./art.js" */
/** @import { Layout, Spot } from "./layout.js" */
/** @import { Pose } from "./poses.js" */
import { find } from "../../site/js/dom.js";
import { getPref } from "../../site/js/prefs.js";
import { face } from "./art.js";

/** @typedef {"marked" | "wanted" | "short" | "useless"} Flag */

/** How far a card's shadow and ring reach beyond it, in card widths. */
const REACH = { plain: 0.12, ringed: 0.36 };
const CORNER = 0.09;
const WARNING = "#c4200c";
const STAR = "M0-70 8-10 50 0 8 10 0 70-8 10-50 0-8-10z";

/** @param {Set<Flag>} flags */
const isRinged = (flags) => flags.has("marked") || flags.has("wanted");

/** @param {number} width @param {number} height */
function newCanvas(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** A rounded rectangle about the origin. @param {number} x @param {number} y @param {number} radius */
function rounded(x, y, radius) {
  const path = new Path2D();
  path.moveTo(0, -y);
  path.arcTo(x, -y, x, y, radius);
  path.arcTo(x, y, -x, y, radius);
  path.arcTo(-x, y, -x, -y, radius);
  path.arcTo(-x, -y, x, -y, radius);
  path.closePath();
  return path;
}

/** @param {CanvasRenderingContext2D} context @param {Shape[]} shapes @param {string} ink */
function paintShapes(context, shapes, ink) {
  context.lineCap = context.lineJoin = "round";
  for (const { paint, path, pen } of shapes) {
    const colour = paint === "ink" ? ink : paint;
    if (pen) {
      context.strokeStyle = colour;
      context.lineWidth = pen;
      context.stroke(path);
    } else {
      context.fillStyle = colour;
      context.fill(path);
    }
  }
}

/** The picture on a card's back, which the page has begun to fetch. */
export function loadBack() {
  const back = new Image();
  back.src = find("#card-back", HTMLLinkElement).href;
  return back;
}

export class Printer {
  /** Cards without their faces. A shadow is slow to blur, so each kind is made once. @type {Map<string, HTMLCanvasElement>} */
  #blanks = new Map();
  /** @type {Record<string, string>} */
  #style;
  /** @type {Print} */
  #print;
  #cardWidth;
  #density;
  #back;

  /**
   * @param {Element} table @param {Layout} layout @param {HTMLImageElement} back
   * @param {number} density The canvas's pixels to a CSS pixel.
   */
  constructor(table, { cardWidth, rowStep }, back, density) {
    this.#back = back;
    const style = getComputedStyle(table);
    const names = [
      ...[..."cdhs"].map((suit) => `suit-${suit}`),
      ...["paper", "shaded", "edge", "edge-width", "mark", "faded"].map((name) => `pt-${name}`),
    ];
    this.#style = Object.fromEntries(
      names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
    );
    this.#print = {
      large: getPref("print") === "large",
      values: getPref("values") === "on",
      strip: (100 * rowStep) / cardWidth,
    };
    this.#cardWidth = cardWidth;
    this.#density = density;
  }

  /** How far from its centre a card may paint, in CSS pixels. @param {Spot} at @param {Set<Flag>} [flags] */
  reach({ scale, turn = 0 }, flags) {
    const beyond = flags?.size ? REACH.ringed : REACH.plain;
    const [x, y] = [0.5, 0.7].map((half) => (half + beyond) * this.#cardWidth * scale + 2);
    const [sin, cos] = [Math.sin, Math.cos].map((of) => Math.abs(of((turn * Math.PI) / 180)));
    return { x: x * cos + y * sin, y: x * sin + y * cos };
  }

  /**
   * A whole card with its shadow, which is far quicker to copy than to paint again.
   * @param {string | null} name @param {Pose} pose @param {Set<Flag>} flags
   */
  card(name, pose, flags) {
    const blank = this.#blank(pose, flags);
    if (!name || pose.look === "down") return blank;
    const context = newCanvas(blank.width, blank.height);
    const [x, y] = this.#halves(pose);
    context.drawImage(blank, 0, 0);
    context.transform(x / 50, 0, 0, y / 70, blank.width / 2 - x, blank.height / 2 - y);
    if (pose.look === "taken") context.globalAlpha = Number(this.#style["pt-faded"]);
    const shapes = face(name, pose.look === "covered", this.#print);
    paintShapes(context, shapes, this.#style[`suit-${name[1]}`]);
    return context.canvas;
  }

  /** A glint of gold. @param {CanvasRenderingContext2D} context @param {number} scale @param {number} opacity */
  glint(context, scale, opacity) {
    const size = (this.#cardWidth * this.#density * scale) / 100;
    const glow = context.createRadialGradient(0, 0, 0, 0, 0, 60);
    glow.addColorStop(0, "#fffbe6");
    glow.addColorStop(0.45, "#ffd878");
    glow.addColorStop(1, "#f0bd4500");
    context.scale(size, size);
    context.globalAlpha = opacity;
    context.fillStyle = glow;
    context.fill(new Path2D(STAR));
  }

  /** Half a card's width and height, in whole pixels so that its edges are sharp. @param {Pose} pose */
  #halves({ spot }) {
    return [0.5, 0.7].map((half) =>
      Math.round(half * this.#cardWidth * spot.scale * this.#density),
    );
  }

  /** @param {Pose} pose @param {Set<Flag>} flags */
  #blank(pose, flags) {
    const key = `${pose.look} ${pose.spot.scale} ${[...flags]}`;
    const blank = this.#blanks.get(key) ?? this.#makeBlank(pose, flags);
    this.#blanks.set(key, blank);
    return blank;
  }

  /** @param {Pose} pose @param {Set<Flag>} flags */
  #paper({ look }, flags) {
    if (isRinged(flags)) return "#fff0b8";
    if (flags.has("short")) return "#ffe1da";
    return this.#style[look === "covered" || look === "taken" ? "pt-shaded" : "pt-paper"];
  }

  /** @param {Pose} pose @param {Set<Flag>} flags */
  #makeBlank(pose, flags) {
    const [x, y] = this.#halves(pose);
    const [width, pixel] = [2 * x, this.#density];
    const reach = this.reach({ ...pose.spot, turn: 0 }, flags);
    const context = newCanvas(2 * Math.floor(reach.x * pixel), 2 * Math.floor(reach.y * pixel));
    const { canvas } = context;
    /** @param {number} beyond */
    const outline = (beyond) =>
      rounded(x + beyond, y + beyond, Math.max(0, CORNER * width + beyond));
    context.translate(canvas.width / 2, canvas.height / 2);

    const ringed = isRinged(flags);
    const edge = Number(this.#style["pt-edge-width"]) * pixel;
    context.save();
    context.shadowColor = ringed ? "#2b1a0080" : "#2b1a0059";
    context.shadowBlur = width * (ringed ? 0.25 : 0.07);
    context.shadowOffsetY = width * (ringed ? 0.08 : 0.015);
    context.fill(outline(-1));
    context.restore();
    context.fillStyle = this.#style[ringed ? "pt-mark" : "pt-edge"];
    context.fill(outline(ringed ? Math.max(2 * pixel, 0.03 * width) + edge : edge));
    context.fillStyle = this.#paper(pose, flags);
    context.fill(outline(0));

    if (flags.has("short") || flags.has("useless")) {
      const share = flags.has("short") ? 0.06 : 0.04;
      const pen = share * Math.max(50 * pixel, width);
      context.setLineDash(flags.has("short") ? [] : [2 * pen, pen]);
      context.strokeStyle = WARNING;
      context.lineWidth = pen;
      context.stroke(outline(pen / 2 - pixel));
    }
    if (pose.look === "down" && this.#back.naturalWidth) {
      context.drawImage(this.#back, -x, -y, 2 * x, 2 * y);
    }
    return canvas;
  }
}
