// The compact news of a race's socket. `changes_between`, in broadcast.py, makes it.

/**
 * @typedef {object} Changes
 * @property {object} [race] Fields of the race.
 * @property {object} [own] Those that differ for each viewer.
 * @property {Record<string, Record<string, unknown>>} [racers] By field, then by racer's id.
 * @property {number[]} [order] The ids of all the racers.
 */

/**
 * A new race; the old one is left alone, and racers who have not changed are shared with it.
 * @param {any} race @param {Changes} changes
 */
export function applyChanges(race, changes) {
  /** @type {Map<number, object>} */
  const racers = new Map(race.racers.map((/** @type {any} */ racer) => [racer.id, racer]));
  const order = changes.order ?? [...racers.keys()];
  for (const [field, values] of Object.entries(changes.racers ?? {})) {
    for (const [id, value] of Object.entries(values)) {
      racers.set(Number(id), { ...racers.get(Number(id)), [field]: value });
    }
  }
  return { ...race, ...changes.race, ...changes.own, racers: order.map((id) => racers.get(id)) };
}
