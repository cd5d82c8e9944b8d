// The big screen of a plain race, and of each rematch in turn.
/** @import { Race } from "../feed.js" */
/** @import { Places } from "./places.js" */
import { part } from "../../games/dom.js";
import { find } from "../../site/js/dom.js";
import { gettext, interpolate, ngettext } from "../../site/js/i18n.js";
import { fetchFragment, pause } from "../../site/js/retrying.js";
import { canStart, Feed } from "../feed.js";
import { factsIn, Stage } from "./stage.js";

/**
 * @typedef {object} Facts What the screen's page says about its race.
 * @property {Race} race
 * @property {string} key
 * @property {string} caption
 * @property {string | null} previous
 * @property {Places | null} results
 * @property {Places | null} series
 */

/** The podium and the series score take turns this long, and a rematch's lobby waits for them. */
const TURN_MS = 12_000;
const AFTER_REFUSAL_MS = 3000;

const stage = new Stage();
/** @type {Facts} */
let facts = factsIn(document);
/** The race that has just been run, and when it was first shown. @type {Facts | null} */
let honoured = null;
let honouredAt = 0;
let isClosed = false;
let feed = listen();
/** Counts the pages asked for, since only the last is wanted. */
let visits = 0;

function listen() {
  if (facts.results && honoured?.race.code !== facts.race.code) honouredAt = performance.now();
  if (facts.results) honoured = facts;
  return new Feed(
    facts.race.code,
    {
      race(race) {
        const isNews = JSON.stringify(outcome(race)) !== JSON.stringify(outcome(facts.race));
        facts.race = race;
        if (isNews) visit(race.code);
        else if (race.rematch) visit(race.rematch);
      },
      live: (isLive, isBlocked) => stage.setLive(isLive, isBlocked),
      // A rematch that everyone leaves is closed, and another may be called.
      gone: () => visit(facts.previous ?? facts.race.code),
    },
    { key: facts.key },
  );
}

/** What the results rest on. An admin's ruling may still change it. @param {Race} race */
function outcome({ phase, racers }) {
  return phase === "finished" && racers.map(({ id, name, rank }) => [id, name, rank]);
}

/** Without leaving the page, which would end full screen, and could strand it on an error. @param {string} code */
async function visit(code) {
  feed.close();
  const turn = ++visits;
  const page = await fetchFragment(
    `/race/${code}/screen/?${new URLSearchParams({ key: facts.key })}`,
  );
  if (turn !== visits) return;
  if (page) {
    facts = factsIn(page);
    const invitation = find("[data-part=invitation]", HTMLElement, page);
    part(stage.root, "invitation").replaceChildren(...invitation.children);
  } else if (code !== facts.race.rematch) {
    isClosed = true;
    return;
  } else await pause(AFTER_REFUSAL_MS);
  feed = listen();
}

function draw() {
  const { race, results } = facts;
  if (isClosed) return stage.showClosed();
  const turn = Math.floor((performance.now() - honouredAt) / TURN_MS);
  const isLingering = race.phase === "lobby" && turn < (honoured?.series ? 2 : 1);
  if (honoured?.results && (results || isLingering)) {
    stage.setCaption(honoured.caption);
    if (honoured.series && turn % 2) stage.showStandings(honoured.series);
    else stage.showPodium(honoured.results);
    return;
  }
  stage.setCaption(facts.caption);
  if (race.phase === "lobby") gather(race);
  else stage.showRace(race);
}

/** @param {Race} race */
function gather({ racers, waits_until }) {
  const [count, ready] = [racers.length, racers.filter(canStart).length];
  const heading = ngettext("%(count)s racer", "%(count)s racers", count);
  const note = ngettext("%(ready)s is ready", "%(ready)s are ready", ready);
  stage.showGathering(
    {
      heading: count ? interpolate(heading, { count }) : gettext("Who will be first?"),
      note: ready ? interpolate(note, { ready }) : "",
      people: racers,
    },
    waits_until ? { label: gettext("Starts in"), endsAt: Date.parse(waits_until) } : null,
  );
}

// A screen that is opened late, or reloaded, goes straight to the race of the moment.
if (facts.race.rematch) honouredAt -= 2 * TURN_MS;
stage.run(draw);
