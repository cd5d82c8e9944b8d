// What the browser makes of the cards seen, against the engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findShortage } from "../../games/static/games/counting.js";
import { defineVariants, Playthrough, VARIANTS } from "../../games/static/games/rules.js";
import { askEngine, deckOf, ENGINE_VARIANTS } from "./reference.js";

defineVariants(ENGINE_VARIANTS);
const GAMES = askEngine("-m", "tests.javascript.engine_dead_ends");

for (const variant of Object.keys(VARIANTS)) {
  test(`dead ends and shortages agree with the engine's in ${variant}`, () => {
    const met = new Set();
    for (const { seed, deck, steps } of GAMES.filter((game) => game.variant === variant)) {
      const known = deck.map((card, at) => (at < steps[0].seen ? card : null));
      const playthrough = new Playthrough(variant, known);
      for (const [at, { move, seen, deadEnd, shortage }] of steps.entries()) {
        const label = `seed ${seed}, move ${at + 1}`;
        assert.ok(playthrough.play(move), label);
        known.splice(0, seen, ...deck.slice(0, seen));
        const { position } = playthrough;
        const found = findShortage(position);
        assert.equal(position.deadEnd, deadEnd, label);
        assert.deepEqual(found && [found.places, found.partners, true], shortage, label);
        assert.notEqual(found?.useless.length, 0, label);
        if (deadEnd) met.add(position.stuck ? "stuck" : "early dead end");
        if (shortage) met.add(shortage[0].length > 1 ? "several short" : "one short");
      }
    }
    // With one pass, only an undo puts a card that has been seen back on the stock.
    if (variant === "single") met.add("early dead end");
    assert.deepEqual([...met].sort(), ["early dead end", "one short", "several short", "stuck"]);
  });
}

test("no dead end is called while the last card drawn has yet to arrive", () => {
  const deck = deckOf("single", "1");
  const moves = `${"d ".repeat(24)}21+w 24+w 23+27 17+22 15+25 18+26`.split(" ");
  const { position } = Playthrough.replay("single", deck, moves);
  assert.equal(position.deadEnd, true);
  deck[position.talon.at(-1)] = null;
  assert.equal(position.deadEnd, false);
});
