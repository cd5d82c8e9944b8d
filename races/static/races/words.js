// A race in words, for the page and for screen readers.
/** @import { Race, Racer } from "./feed.js" */

import { triangle, VARIANTS } from "../games/rules.js";
import { gettext, interpolate, locale, ngettext, pgettext, sentences } from "../site/js/i18n.js";
import { formatDuration } from "../site/js/time.js";
import { nearby } from "./nearby.js";

const ORDINAL_RULES = new Intl.PluralRules(locale, { type: "ordinal" });
/** By the Unicode plural category, of which many languages have only "other". */
const ORDINALS = {
  zero: pgettext("ordinal: zero", "%(place)sth"),
  one: pgettext("ordinal: one", "%(place)sst"),
  two: pgettext("ordinal: two", "%(place)snd"),
  few: pgettext("ordinal: few", "%(place)srd"),
  many: pgettext("ordinal: many", "%(place)sth"),
  other: pgettext("ordinal: other", "%(place)sth"),
};
const NEARLY_DONE = 5;
/** In a larger field, each rival's small news would drown the player's own cards. */
const SMALL_FIELD = 6;
/** In a larger one, even arrivals and finishes would. */
const LARGE_FIELD = 12;
const FINISHES_TOLD = 3;

/** @param {number} place */
const ordinal = (place) => interpolate(ORDINALS[ORDINAL_RULES.select(place)], { place });

/** @param {string} sentence With a `%(name)s`. @param {Racer} racer */
const about = (sentence, { name }) => interpolate(sentence, { name });

/** Such as "2nd of 5". @param {number} rank @param {number} racers */
export const positionInWords = (rank, racers) =>
  interpolate(gettext("%(place)s of %(racers)s"), { place: ordinal(rank), racers });

/** @param {Race} race */
export function limitInWords({ limit_s }) {
  const minutes = limit_s / 60;
  const label = Number.isInteger(minutes)
    ? ngettext("%(minutes)s min limit", "%(minutes)s min limit", minutes)
    : gettext("%(time)s limit");
  return interpolate(label, { minutes, time: formatDuration(limit_s * 1000) });
}

/** @param {Race} race */
function newLimitInWords({ limit_s }) {
  const minutes = limit_s / 60;
  const sentence = Number.isInteger(minutes)
    ? ngettext(
        "There is now a %(minutes)s min limit.",
        "There is now a %(minutes)s min limit.",
        minutes,
      )
    : gettext("There is now a %(time)s limit.");
  return interpolate(sentence, { minutes, time: formatDuration(limit_s * 1000) });
}

/** @param {Race} race */
export const byRank = (race) => [...race.racers].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));

/** @param {Race} race */
export function standingsInWords(race) {
  const lines = nearby(byRank(race), race.me, LARGE_FIELD).map(
    ({ id, name, rank, time_ms, cleared }) => {
      const sentence =
        time_ms === null
          ? ngettext(
              "%(place)s, %(name)s, %(count)s card.",
              "%(place)s, %(name)s, %(count)s cards.",
              cleared,
            )
          : gettext("%(place)s, %(name)s, cleared in %(time)s.");
      return interpolate(sentence, {
        place: ordinal(rank ?? 1),
        name: id === race.me ? pgettext("racer", "you") : name,
        count: cleared,
        time: formatDuration(time_ms ?? 0),
      });
    },
  );
  return sentences(...lines);
}

/** What has happened between two states of a race, each thing a sentence. */
export class Commentary {
  /** A rival who undoes and retakes cards passes a mark again; it is told once. */
  #told = new Set();

  /** @param {Race} before @param {Race} race */
  between(before, race) {
    const isLarge = race.racers.length > LARGE_FIELD;
    const rivals = race.racers.filter(
      ({ id, rank, cleared }) =>
        id !== race.me && (!isLarge || (cleared && rank && rank <= FINISHES_TOLD)),
    );
    const earlier = new Map(before.racers.map((racer) => [racer.id, racer]));
    const news = rivals.map((racer) => {
      const was = earlier.get(racer.id);
      if (!was) return about(gettext("%(name)s joined."), racer);
      return race.phase === "lobby" ? readiness(was, racer) : this.#progress(was, racer, race);
    });
    const left = before.racers.filter(
      ({ id }) => !isLarge && id !== before.me && !race.racers.some((racer) => racer.id === id),
    );
    const leavings = left.map((racer) => about(gettext("%(name)s left."), racer));
    return [...leavings, ...news, ...roomNews(before, race)].filter(Boolean);
  }

  /** @param {Racer} was @param {Racer} racer @param {Race} race */
  #progress(was, racer, race) {
    const { name, status, cleared } = racer;
    if (status !== was.status) {
      if (status === "won") {
        const time = formatDuration(racer.time_ms ?? 0);
        return interpolate(gettext("%(name)s cleared it in %(time)s."), { name, time });
      }
      if (status === "resigned") return about(gettext("%(name)s gave up."), racer);
    }
    if (status !== "active" || (race.racers.length > SMALL_FIELD && racer.rank !== 1)) return "";
    if (racer.connected !== was.connected) {
      return about(
        racer.connected ? gettext("%(name)s is connected.") : gettext("%(name)s is away."),
        racer,
      );
    }
    const total = triangle(VARIANTS[race.variant].rows);
    const mark = [total - NEARLY_DONE, total / 2].find((count) => cleared >= count);
    if (!mark || was.cleared >= mark || this.#told.has(`${racer.id} ${mark}`)) return "";
    this.#told.add(`${racer.id} ${mark}`);
    const count = total - cleared;
    const sentence = ngettext(
      "%(name)s has %(count)s left.",
      "%(name)s has %(count)s left.",
      count,
    );
    return interpolate(sentence, { name, count });
  }
}

/** @param {Racer} was @param {Racer} racer */
function readiness(was, racer) {
  if (racer.ready === was.ready) return "";
  return about(
    racer.ready ? gettext("%(name)s is ready.") : gettext("%(name)s is not ready."),
    racer,
  );
}

/** @param {Race} before @param {Race} race */
function roomNews(before, race) {
  const host = race.racers.find(({ id }) => id === race.host);
  const [was, me] = [before, race].map((each) => each.racers.find(({ id }) => id === each.me));
  const newPhase = race.phase !== before.phase && race.phase;
  return [
    me && !was && about(gettext("You joined as %(name)s."), me),
    me &&
      was &&
      me.ready !== was.ready &&
      (me.ready ? gettext("You are ready.") : gettext("You are not ready.")),
    host &&
      race.host !== before.host &&
      (host === me ? gettext("You are the host.") : about(gettext("%(name)s is the host."), host)),
    race.limit_s !== before.limit_s && newLimitInWords(race),
    race.waits_until &&
      !before.waits_until &&
      gettext("The race begins shortly, with those who are ready."),
    newPhase === "countdown" && gettext("The race is about to start."),
    newPhase === "finished" && gettext("The race is over."),
  ].map((sentence) => sentence || "");
}
