// How a large field is fitted to a phone and to a television.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nearby } from "../../races/static/races/nearby.js";
import { bestGrid, pageOf } from "../../races/static/races/screen/layout.js";

/** @param {number} count */
const field = (count) => Array.from({ length: count }, (_, index) => ({ id: index + 1 }));

test("a racer is shown the leader, and those just ahead and behind", () => {
  /** @param {number | null} me */
  const shown = (me) => nearby(field(200), me, 4).map(({ id }) => id);
  assert.deepEqual(shown(90), [1, 89, 90, 91]);
  assert.deepEqual(shown(200), [1, 198, 199, 200]);
  for (const me of [1, 2, 3, null]) assert.deepEqual(shown(me), [1, 2, 3, 4]);
  assert.deepEqual(nearby(field(9), 9, 12), field(9));
});

test("a grid holds everyone, and has no empty column", () => {
  for (let count = 1; count <= 50; count++) {
    const { columns, rows } = bestGrid(count, 2, 4.2);
    assert.ok(columns * rows >= count && (columns - 1) * rows < count, String(count));
  }
  assert.deepEqual(bestGrid(2, 2, 0.5), { columns: 2, rows: 1 });
});

test("pages show everyone once, and then begin again", () => {
  for (let count = 1; count <= 200; count++) {
    const { pages, items } = pageOf(field(count), 36, 0);
    const shown = field(pages).flatMap((_, turn) => pageOf(field(count), 36, turn).items);
    assert.deepEqual(shown, field(count));
    assert.deepEqual(pageOf(field(count), 36, pages).items, items);
    assert.ok(items.length <= 36);
  }
});
