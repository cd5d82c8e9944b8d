// Of a large field, the racers who matter to one of them.

/**
 * The leaders, and those just ahead of and behind a racer, who is among them.
 * @template {{ id: number }} T
 * @param {T[]} racers In order. @param {number | null} me @param {number} most
 */
export function nearby(racers, me, most) {
  const at = racers.findIndex(({ id }) => id === me);
  const leaders = Math.max(1, Math.floor(most / 4));
  const around = most - leaders;
  const first = Math.max(leaders, Math.min(at - Math.floor(around / 2), racers.length - around));
  return [...racers.slice(0, leaders), ...racers.slice(first, first + around)];
}
