// How things move. Input never waits for it: taps land on fixed targets, not on the moving cards.
/** @import { Spot } from "./layout.js" */

/** @typedef {{ ms: number, ease: (share: number) => number }} Pace */

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
/** A movement begins this far along, or its first frame would show nothing new. */
const HEAD_START_MS = 16;
const SHAKE_TURNS = [0, -4, 3, -2, 0];

/** @param {number} share */
const slowing = (share) => 1 - (1 - share) ** 3;

/** @satisfies {Record<string, Pace>} */
export const PACES = {
  glide: { ms: 240, ease: slowing },
  taken: { ms: 380, ease: (share) => slowing(share ** 1.5) },
  ray: { ms: 700, ease: (share) => slowing(share) + 0.9 * share * (1 - share) ** 2 },
  deal: { ms: 320, ease: slowing },
  flip: { ms: 170, ease: slowing },
  shake: { ms: 300, ease: (share) => share * (2 - share) },
  glint: { ms: 280, ease: (share) => share * (2 - share) },
};

export class Movement {
  #pace;
  #startsAt;

  /** Under the system's "reduce motion" it is over at once. @param {Pace} pace */
  constructor(pace, delayMs = 0) {
    this.#pace = pace;
    this.#startsAt = reduced.matches ? -Infinity : performance.now() + delayMs - HEAD_START_MS;
  }

  /** @param {number} now */
  isOver(now) {
    return now >= this.#startsAt + this.#pace.ms;
  }

  /** @param {number} now */
  isUnderWay(now) {
    return now > this.#startsAt && !this.isOver(now);
  }

  /** From 0 to 1. @param {number} now */
  progress(now) {
    return this.#pace.ease(Math.max(0, Math.min(1, (now - this.#startsAt) / this.#pace.ms)));
  }
}

/** @param {number} from @param {number} to @param {number} progress */
export const mix = (from, to, progress) => (progress === 1 ? to : from + (to - from) * progress);

/** @param {Spot} from @param {Spot} to @param {number} progress @returns {Required<Spot>} */
export const between = (from, to, progress) => ({
  x: mix(from.x, to.x, progress),
  y: mix(from.y, to.y, progress),
  scale: mix(from.scale, to.scale, progress),
  turn: mix(from.turn ?? 0, to.turn ?? 0, progress),
});

/** In degrees. @param {number} progress */
export function shakeTurn(progress) {
  const along = progress * (SHAKE_TURNS.length - 1);
  return mix(SHAKE_TURNS[Math.floor(along)], SHAKE_TURNS[Math.ceil(along)], along % 1);
}
