// A race in words, for the page and for screen readers.
/** @import { Race, Racer } from "./feed.js" */
import { triangle, VARIANTS } from "../games/rules.js";
import { formatDuration } from "../site/js/time.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };
const NEARLY_DONE = 5;
/** In a larger field, each rival's small news would drown the player's own cards. */
const SMALL_FIELD = 6;

/** @param {number} place */
export const ordinal = (place) => `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;

/** @param {Race} race */
export const limitInWords = ({ limit_s }) =>
  `${limit_s % 60 ? formatDuration(limit_s * 1000) : `${limit_s / 60} min`} limit`;

/** @param {Race} race */
export const byRank = (race) => [...race.racers].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));

/** @param {Race} race */
export function standingsInWords(race) {
  const lines = byRank(race).map(({ id, name, rank, time_ms, cleared }) => {
    const score = time_ms === null ? `${cleared} cards` : `cleared in ${formatDuration(time_ms)}`;
    return `${ordinal(rank ?? 1)}, ${id === race.me ? "you" : name}, ${score}.`;
  });
  return lines.join(" ");
}

/** What has happened between two states of a race, each thing a sentence. */
export class Commentary {
  /** A rival who undoes and retakes cards passes a mark again; it is told once. */
  #told = new Set();

  /** @param {Race} before @param {Race} race */
  between(before, race) {
    const rivals = race.racers.filter(({ id }) => id !== race.me);
    const earlier = new Map(before.racers.map((racer) => [racer.id, racer]));
    const news = rivals.map((racer) => {
      const was = earlier.get(racer.id);
      if (!was) return `${racer.name} joined.`;
      return race.phase === "lobby" ? readiness(was, racer) : this.#progress(was, racer, race);
    });
    const left = before.racers.filter(
      ({ id }) => id !== before.me && !race.racers.some((racer) => racer.id === id),
    );
    return [...left.map(({ name }) => `${name} left.`), ...news, ...roomNews(before, race)].filter(
      Boolean,
    );
  }

  /** @param {Racer} was @param {Racer} racer @param {Race} race */
  #progress(was, racer, race) {
    const { name, status, cleared } = racer;
    if (status !== was.status) {
      if (status === "won") return `${name} cleared it in ${formatDuration(racer.time_ms ?? 0)}.`;
      if (status === "resigned") return `${name} gave up.`;
    }
    if (status !== "active" || (race.racers.length > SMALL_FIELD && racer.rank !== 1)) return "";
    if (racer.connected !== was.connected) {
      return `${name} is ${racer.connected ? "connected" : "away"}.`;
    }
    const total = triangle(VARIANTS[race.variant].rows);
    const mark = [total - NEARLY_DONE, total / 2].find((count) => cleared >= count);
    if (!mark || was.cleared >= mark || this.#told.has(`${racer.id} ${mark}`)) return "";
    this.#told.add(`${racer.id} ${mark}`);
    return `${name} has ${total - cleared} left.`;
  }
}

/** @param {Racer} was @param {Racer} racer */
function readiness(was, { name, ready }) {
  return ready === was.ready ? "" : `${name} is ${ready ? "ready" : "not ready"}.`;
}

/** @param {Race} before @param {Race} race */
function roomNews(before, race) {
  const host = race.racers.find(({ id }) => id === race.host);
  const [was, me] = [before, race].map((each) => each.racers.find(({ id }) => id === each.me));
  return [
    me && !was && `You joined as ${me.name}.`,
    me && was && me.ready !== was.ready && `You are ${me.ready ? "ready" : "not ready"}.`,
    host && race.host !== before.host && `${host === me ? "You are" : `${host.name} is`} the host.`,
    race.limit_s !== before.limit_s && `There is now a ${limitInWords(race)}.`,
    race.phase !== before.phase && race.phase === "countdown" && "The race is about to start.",
    race.phase !== before.phase && race.phase === "finished" && "The race is over.",
  ].map((sentence) => sentence || "");
}
