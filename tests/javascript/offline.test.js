// Games with no server: the session, what is saved of it, the reserve and the medals.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { register } from "node:module";
import { beforeEach, describe, test } from "node:test";
import { defineVariants, VARIANTS } from "../../games/static/games/rules.js";
import { ENGINE_VARIANTS } from "./reference.js";

const stored = new Map();
let isFull = false;
const browser = {
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => (isFull ? assert.fail("Full") : stored.set(key, value)),
  },
  document: { documentElement: {}, querySelector() {}, addEventListener() {} },
  addEventListener() {},
};
for (const [name, value] of Object.entries(browser)) {
  Object.defineProperty(globalThis, name, { value });
}
defineVariants(ENGINE_VARIANTS);
register("./served.js", import.meta.url);
const load = (name) => import(`../../offline/static/offline/${name}.js`);
const { LocalSession } = await load("local_session");
const { medalFor, parInWords } = await load("par_words");
const { refill, reserves, takeDeal } = await load("reserve");
const { newGame, savedGame } = await load("saved_game");

const FIRST = readFileSync(new URL("../../offline/first_deals.jsonl", import.meta.url), "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => JSON.parse(line));

function firstOf(variant) {
  const { cards, line } = FIRST.find((deal) => deal.variant === variant);
  return { deck: cards.split(" "), line: line.split(" ") };
}

async function open(variant, game = newGame({ deck: firstOf(variant).deck })) {
  const heard = { state: [], result: [], error: [] };
  const session = new LocalSession(variant, game, {
    state: (_, change) => heard.state.push(change),
    result: (result) => heard.result.push(result),
    error: ({ code }) => heard.error.push(code),
  });
  await null;
  return { session, heard };
}

beforeEach(() => {
  stored.clear();
  isFull = false;
});

describe("a game on the device", () => {
  for (const variant of Object.keys(VARIANTS)) {
    test(`of ${variant} is saved at each move, and won from what was saved`, async () => {
      const { line } = firstOf(variant);
      (await open(variant)).session.play(["d", "u", ...line.slice(0, 9)]);
      const { session, heard } = await open(variant, savedGame(variant));
      session.play(line.slice(9));
      await null;
      const [{ status, move_count }] = heard.result;
      assert.deepEqual([status, move_count], ["won", line.length + 1]);
      assert.equal(savedGame(variant).status, "won");
    });
  }

  test("tells the table only the cards that have been seen", async () => {
    const { session } = await open("classic");
    const seen = () => session.playthrough.position.deck.filter(Boolean).length;
    assert.equal(seen(), 28);
    session.play(["d", "d", "u"]);
    assert.equal(seen(), 30);
  });

  test("takes no illegal move, and none once it is given up", async () => {
    const { session } = await open("classic");
    assert.deepEqual(session.play(["0+1", "d"]), ["d"]);
    assert.equal(session.ask("resign"), true);
    assert.deepEqual(session.play(["d"]), []);
    const { moves, status } = savedGame("classic");
    assert.deepEqual([moves, status], [["d"], "resigned"]);
  });

  test("follows another tab", async () => {
    const here = await open("classic");
    (await open("classic", savedGame("classic"))).session.play(["d"]);
    here.session.sync();
    assert.deepEqual(here.heard.state, ["first", "moved"]);
    assert.deepEqual(here.session.playthrough.log, ["d"]);
  });

  test("goes on when storage is full, and says so once", async () => {
    const { session, heard } = await open("classic");
    isFull = true;
    session.play(["d"]);
    session.play(["d"]);
    session.sync();
    await null;
    assert.deepEqual([heard.error, session.playthrough.moveCount], [["unsaved"], 2]);
  });

  test("is dropped if what was saved cannot be replayed", () => {
    const illegal = { ...newGame(firstOf("classic")), moves: ["0+1"] };
    for (const text of ["{", "7", "{}", JSON.stringify(illegal)]) {
      stored.set("pyramid.offline.game.classic", text);
      assert.equal(savedGame("classic"), null);
    }
  });
});

describe("the reserve", () => {
  const first = ["easy", "hard", "medium"].map((difficulty) => ({ difficulty }));

  function take(difficulty) {
    const { deal, repeated } = takeDeal("classic", first, difficulty);
    return deal.difficulty + (repeated ? " again" : "");
  }

  test("deals each once, the wanted difficulty first, and then the longest unplayed", () => {
    const dealt = Array.from({ length: 5 }, () => take("hard"));
    assert.deepEqual(dealt, ["hard", "easy", "medium", "hard again", "easy again"]);
  });

  test("asks for what it lacks, once, though two tabs ask", async ({ mock }) => {
    const more = { deals: [{ difficulty: "tricky" }], next: 4 };
    const fetched = mock.method(globalThis, "fetch", async () => Response.json(more)).mock;
    take();
    await Promise.all([refill(), refill()]);
    await refill();
    const asked = fetched.calls.map((call) => call.arguments[0]);
    assert.deepEqual(asked, Array(2).fill("/api/v1/offline/deals/classic?start=3&held=2"));
    assert.deepEqual([take(), take(), take(), take()], ["hard", "medium", "tricky", "hard again"]);
  });

  test("is unharmed by a refusal, or by an answer that is not the site's", async ({ mock }) => {
    take();
    const before = reserves();
    for (const status of [403, 200]) {
      mock.method(globalThis, "fetch", async () => new Response("<p>Sign in", { status }));
      await refill();
      assert.deepEqual(reserves(), before);
    }
  });
});

test("a clear is told against par, or against the best known", () => {
  const deal = { fewest_moves: 50, optimal: true, gold: 55, silver: 65 };
  const told = (moves, of = deal) => Object.values(medalFor(of, moves)).slice(1);
  assert.deepEqual(told(50), ["Gold", "Level with par", ""]);
  assert.deepEqual(told(55), ["Gold", "5 over par", ""]);
  assert.deepEqual(told(65), ["Silver", "15 over par", "Gold is 55 moves or fewer"]);
  assert.deepEqual(told(66), ["Bronze", "16 over par", "Silver is 65 moves or fewer"]);
  const unproven = { ...deal, optimal: false };
  assert.deepEqual(told(48, unproven), ["Gold", "2 under the best known", ""]);
  assert.deepEqual([deal, unproven, {}].map(parInWords), ["Par 50", "Best known 50", ""]);
  assert.equal(medalFor({}, 50), null);
});
