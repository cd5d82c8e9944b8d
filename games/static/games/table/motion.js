// Flourishes. Input never waits for one: taps land on fixed targets, not on the moving cards.
/** @import { Spot } from "./layout.js" */
import { append } from "../dom.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASE_OUT = "cubic-bezier(.2, .8, .3, 1)";

/** @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
const animate = (element, frames, timing) =>
  reduced.matches ? null : element.animate(frames, { easing: EASE_OUT, ...timing });

/** @param {Spot} spot */
export const transformOf = ({ x, y, scale, turn = 0 }) =>
  `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) rotate(${turn}deg) scale(${scale.toFixed(3)})`;

/** @param {Element} card @param {Spot} from @param {number} delay */
export const dealFrom = (card, from, delay) =>
  animate(
    card,
    [
      { transform: transformOf({ ...from, turn: -12 }), opacity: 0, offset: 0 },
      { opacity: 1, offset: 0.15 },
    ],
    {
      duration: 320,
      delay,
      fill: "backwards",
    },
  );

/** @param {Element} face */
export const flip = (face) =>
  animate(face, [{ transform: "scaleX(.25)" }, { transform: "none" }], { duration: 170 });

/** @param {Element} face */
export const shake = (face) =>
  animate(
    face,
    [0, -4, 3, -2, 0].map((turn) => ({ transform: `rotate(${turn}deg)` })),
    { duration: 300, easing: "ease-out" },
  );

/** A glint of gold where a card was. @param {Element} parent @param {Spot} spot */
export function glint(parent, spot) {
  if (reduced.matches) return;
  const spark = append("div", "pt-glint", parent);
  const frames = [
    { transform: transformOf({ ...spot, scale: spot.scale * 0.7 }), opacity: 1 },
    { transform: transformOf({ ...spot, scale: spot.scale * 1.7, turn: 25 }), opacity: 0 },
  ];
  spark.animate(frames, { duration: 480, easing: "ease-out" }).onfinish = () => spark.remove();
}
