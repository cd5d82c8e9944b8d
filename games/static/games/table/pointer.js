// Taps and drags. A tap acts as the finger lands, not as it lifts.
/** @import { Place } from "../rules.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Place} place
 * @property {number | null} index The card that may be dragged, if this press left one marked.
 * @property {{ x: number, y: number }} from
 * @property {boolean} dragging
 * @property {() => void} finishTap
 */

const DRAG_STARTS_PX = 8;
/** A card let go within this share of its width was tapped by an unsteady hand, not dragged. */
const WOBBLE = 0.45;
const CLICK_FOLLOWS_MS = 500;

/**
 * The free card under a dragged one. A partner that it touches wins over a nearer stranger.
 * @param {Table} table @param {Picker} picker @param {Place} dragged
 * @param {{ x: number, y: number }} offset
 */
function landing(table, picker, dragged, offset) {
  const held = table.targets.get(dragged)?.getBoundingClientRect();
  if (!held || !table.position) return null;
  const touched = table.position.freePlaces().flatMap((place) => {
    const box = table.targets.get(place)?.getBoundingClientRect();
    if (!box || place === dragged) return [];
    const across =
      Math.min(held.right + offset.x, box.right) - Math.max(held.left + offset.x, box.left);
    const down =
      Math.min(held.bottom + offset.y, box.bottom) - Math.max(held.top + offset.y, box.top);
    return across > 0 && down > 0 ? [{ place, overlap: across * down }] : [];
  });
  touched.sort((a, b) => b.overlap - a.overlap);
  return (touched.find(({ place }) => picker.pairs(dragged, place)) ?? touched[0])?.place ?? null;
}

/** @param {Table} table @param {Picker} picker */
export function listenToPointer(table, picker) {
  const { element } = table;
  /** @type {Press | null} */
  let press = null;
  let lastPointerAt = -Infinity;

  /** @param {Press} held @param {PointerEvent} event */
  const offsetOf = ({ from }, event) => ({ x: event.clientX - from.x, y: event.clientY - from.y });
  /** Another finger or a key may have played meanwhile. @param {Press} held */
  const stillHeld = (held) =>
    table.marked === held.place && table.position?.freeIndex(held.place) === held.index;

  function release() {
    if (press?.dragging && press.index !== null) table.cards.drag(press.index, null);
    table.cards.flag("wanted", []);
    press = null;
  }

  element.addEventListener("pointerdown", (event) => {
    lastPointerAt = event.timeStamp;
    const place = table.targets.of(event.target);
    if (place === null || event.button !== 0 || !picker.enabled) return;
    if (press) release();
    if (place === "stock") picker.stock(event.timeStamp);
    else if (picker.holding || picker.unseen(place)) picker.tap(place);
    else {
      table.cards.finishDeal();
      const finishTap = picker.press(place);
      const index = table.marked === place ? (table.position?.freeIndex(place) ?? null) : null;
      const from = { x: event.clientX, y: event.clientY };
      press = { pointerId: event.pointerId, place, index, from, dragging: false, finishTap };
    }
  });

  addEventListener("pointermove", (event) => {
    if (press?.pointerId !== event.pointerId || press.index === null || !stillHeld(press)) return;
    const offset = offsetOf(press, event);
    press.dragging ||= Math.hypot(offset.x, offset.y) > DRAG_STARTS_PX;
    if (!press.dragging) return;
    const onto = landing(table, picker, press.place, offset);
    const partner = onto !== null && picker.pairs(press.place, onto);
    const wanted = partner ? table.position?.freeIndex(onto) : null;
    table.cards.flag("wanted", typeof wanted === "number" ? [wanted] : []);
    table.cards.drag(press.index, offset);
  });

  addEventListener("pointerup", (event) => {
    lastPointerAt = event.timeStamp;
    if (press?.pointerId !== event.pointerId) return;
    const held = press;
    const offset = offsetOf(held, event);
    release();
    const wobble = Math.max(DRAG_STARTS_PX, WOBBLE * (table.layout?.cardWidth ?? 0));
    if (Math.hypot(offset.x, offset.y) <= wobble) held.finishTap();
    else if (stillHeld(held)) picker.drop(held.place, landing(table, picker, held.place, offset));
  });
  addEventListener("pointercancel", release);

  // A click that no pointer led up to comes from the keyboard or from assistive technology.
  addEventListener("keydown", () => {
    lastPointerAt = -Infinity;
  });
  element.addEventListener("click", (event) => {
    const place = table.targets.of(event.target);
    if (place === null || event.timeStamp - lastPointerAt < CLICK_FOLLOWS_MS) return;
    if (place === "stock") picker.stock(event.timeStamp);
    else picker.tap(place);
  });

  // The targets lag a frame behind a move, and a program reads them as soon as its press is over.
  for (const end of ["pointerup", "click", "keyup"])
    addEventListener(end, () => table.showTargets());

  // A click focuses the table, not the card, so that Space still draws.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    element.focus({ preventScroll: true });
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // iOS Safari can zoom or show its magnifier on quick taps in spite of `touch-action`.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
