// The reference games and deals, which the engine and the solver are held to as well.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const PACK = [..."cdhs"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

function readLines(name) {
  const text = readFileSync(new URL(`../data/${name}`, import.meta.url), "utf8");
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const LIST_VARIANTS = `
import dataclasses, json
from pyramid_engine.variants import VARIANTS
print(json.dumps([dataclasses.asdict(each) for each in VARIANTS.values()]))`;

/** The JSON that the project's Python prints, given these arguments. */
export function askEngine(...given) {
  const options = { cwd: new URL("../..", import.meta.url), maxBuffer: 2 ** 26 };
  return JSON.parse(execFileSync(".venv/bin/python", given, options));
}

/** The engine's own list, as a page would carry it. */
export const ENGINE_VARIANTS = askEngine("-c", LIST_VARIANTS);
export const GAMES = readLines("games.jsonl");
export const DEALS = readLines("deals.jsonl");

/** The deck that a seed gives. The browser never shuffles, and the deals hold only seeds. */
export function deckOf(variant, seed) {
  const { length } = GAMES.find((game) => game.variant === variant).deck;
  const hash = (index) => createHash("sha256").update(`${seed}:${index}`).digest();
  return Array.from({ length }, (_, index) => index)
    .map((index) => ({ card: PACK[index % PACK.length], key: hash(index) }))
    .sort((a, b) => a.key.compare(b.key))
    .map(({ card }) => card);
}
