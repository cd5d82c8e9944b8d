// Where the table goes back to from a dead end.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findShortage } from "../../games/static/games/counting.js";
import { defineVariants, Playthrough, VARIANTS } from "../../games/static/games/rules.js";
import { beforeShortage, lastChoice } from "../../games/static/games/ways_back.js";
import { deckOf, ENGINE_VARIANTS } from "./reference.js";

defineVariants(ENGINE_VARIANTS);

/** A deal with this base row, and Queens above it, which nothing here can take. */
function played(base, stock, line) {
  const deck = [...`${"Q".repeat(21)}${base}${stock}`].map((rank) => `${rank}c`);
  return Playthrough.replay("single", deck, line.split(" "));
}

function undo(playthrough, { undos }) {
  for (let done = 0; done < undos; done++) assert.ok(playthrough.play("u"));
}

/** Take whatever is on offer, up to a dead end or a win. */
function playCarelessly(playthrough) {
  while (!playthrough.position.deadEnd && !playthrough.position.won) {
    playthrough.play(playthrough.position.legalMoves()[0]);
  }
  return playthrough;
}

test("draws, Kings and pairs that nothing else wanted are no choices", () => {
  assert.equal(lastChoice(played("K49QQQQ", "222", "21 22+23 d d d")), null);
});

test("a card that had two partners was a choice", () => {
  const way = lastChoice(played("677K49Q", "22", "21+22 24 25+26 d d"));
  assert.deepEqual(way, { undos: 5, take: "21+22", passedOver: false });
});

test("so was spending the partner of a card that is now stranded", () => {
  const playthrough = played("49Q6QQQ", "722", "21+22 d 24+w d d");
  assert.equal(lastChoice(playthrough), null);
  playthrough.position.deck[15] = "6c";
  assert.deepEqual(lastChoice(playthrough), { undos: 3, take: "24+w", passedOver: false });
});

test("so was drawing past a pair, but not past a King that hid nothing", () => {
  const way = lastChoice(played("6QQQQQQ", "72K2", "d d d d"));
  assert.deepEqual(way, { undos: 3, take: "21+w", passedOver: true });
});

test("a pair left waiting in the pyramid was a choice where it was first drawn past", () => {
  const way = lastChoice(played("49QQQQQ", "222", "d d d 21+22"));
  assert.deepEqual(way, { undos: 4, take: "21+22", passedOver: true });
});

test("an option that is known to lose is none", () => {
  const playthrough = played("677QQQQ", "22", "21+22 d d");
  assert.ok(lastChoice(playthrough));
  const always = () => true;
  assert.equal(lastChoice(playthrough, always), null);
});

test("after a further dead end it goes further back, until a rewind begins afresh", () => {
  const line = "21+22 24+25 d d";
  const playthrough = played("677499Q", "22", line);
  const last = lastChoice(playthrough);
  assert.equal(last.take, "24+25");
  undo(playthrough, last);
  for (const move of ["d", "24+26", "d"]) assert.ok(playthrough.play(move));
  assert.deepEqual(lastChoice(playthrough), { undos: 4, take: "21+22", passedOver: false });
  for (const move of ["x", ...line.split(" ")]) playthrough.play(move);
  assert.deepEqual(lastChoice(playthrough), last);
});

test("an undo in the course of play uses up no choice", () => {
  assert.equal(lastChoice(played("677QQQQ", "62", "21+22 u 21+22 d 23+w d")).take, "21+22");
});

test("a player who changes nothing is taken further back each time, to live positions", () => {
  for (const variant of Object.keys(VARIANTS)) {
    let presses = 0;
    for (const seed of "123456") {
      const playthrough = playCarelessly(new Playthrough(variant, deckOf(variant, seed)));
      let reached = Infinity;
      while (playthrough.position.deadEnd) {
        const way = lastChoice(playthrough);
        if (!way) break;
        presses += 1;
        undo(playthrough, way);
        assert.ok(playthrough.history.length < reached, `${variant} ${seed}`);
        assert.ok(playthrough.position.legalMoves().length > 1);
        reached = playthrough.history.length;
        playCarelessly(playthrough);
      }
    }
    assert.ok(presses > 0, variant);
  }
});

test("a shortage is taken back to just before it, however long play went on", () => {
  const met = new Set();
  for (let seed = 1; seed <= 40; seed++) {
    const playthrough = playCarelessly(new Playthrough("classic", deckOf("classic", String(seed))));
    const way = beforeShortage(playthrough);
    if (findShortage(playthrough.history[0]) || !findShortage(playthrough.position)) {
      met.add(findShortage(playthrough.position) ? "as dealt" : "never");
      assert.equal(way, null);
      continue;
    }
    met.add("by a move");
    undo(playthrough, way);
    assert.equal(findShortage(playthrough.position), null);
    assert.ok(findShortage(playthrough.position.after(way.take)));
  }
  assert.equal(met.size, 3);
});
