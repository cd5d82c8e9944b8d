// The browser's copy of the rules, against the engine's reference data.
import assert from "node:assert/strict";
import { test } from "node:test";
import { defineVariants, Playthrough, VARIANTS } from "../../games/static/games/rules.js";
import { DEALS, deckOf, ENGINE_VARIANTS, GAMES } from "./reference.js";

defineVariants(ENGINE_VARIANTS);

function countLines(position, depth) {
  if (depth === 0) return 1;
  const counts = position.legalMoves().map((move) => countLines(position.after(move), depth - 1));
  return counts.reduce((sum, count) => sum + count, 0);
}

test("the reference games cover every variant", () => {
  assert.deepEqual(new Set(GAMES.map(({ variant }) => variant)), new Set(Object.keys(VARIANTS)));
});

test("every step of the reference games agrees", () => {
  for (const game of GAMES) {
    const label = `${game.variant} ${game.seed}`;
    const playthrough = new Playthrough(game.variant, game.deck);
    assert.equal(countLines(playthrough.position, 6), game.perft_6, label);
    for (const [at, move] of game.moves.entries()) {
      const step = `${label}, move ${at + 1}`;
      assert.equal(playthrough.position.legalMoves().join(" "), game.legal_before[at], step);
      assert.ok(playthrough.play(move), step);
    }
    assert.equal(playthrough.position.won, game.won, label);
    assert.equal(playthrough.moveCount, game.move_count, label);
  }
});

test("every reference line wins", () => {
  const winnable = DEALS.filter(({ line }) => line);
  assert.notEqual(winnable.length, 0);
  for (const { variant, seed, line } of winnable) {
    const { position } = Playthrough.replay(variant, deckOf(variant, seed), line.split(" "));
    assert.ok(position.won, `${variant} ${seed}`);
  }
});

test("illegal moves are refused and cost nothing", () => {
  const playthrough = new Playthrough("classic", deckOf("classic", "1"));
  for (const move of "u r w s 4 21 21+22 23+23 0+10 99 nonsense".split(" ")) {
    assert.equal(playthrough.play(move), false, move);
  }
  const accepted = ["x", "27+23", "x", "u"].map((move) => playthrough.play(move));
  assert.deepEqual(accepted, [true, true, true, false]);
  assert.equal(playthrough.moveCount, 1);
});
