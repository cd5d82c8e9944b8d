// A tournament's big screen: who has come, each round, the standings, and the podium.
/** @import { Race } from "../races/feed.js" */
/** @import { Place } from "../races/screen/places.js" */
/** @import { Tournament } from "./feed.js" */
import { part, setText } from "../games/dom.js";
import { Feed } from "../races/feed.js";
import { factsIn, Stage } from "../races/screen/stage.js";
import { gettext, interpolate, ngettext } from "../site/js/i18n.js";
import { formatLocal, serverNow } from "../site/js/time.js";
import { TournamentFeed } from "./feed.js";
import { stageInWords } from "./words.js";

/** The room gets a moment to see how a round ended. */
const LINGER_MS = 3000;
const COUNTED_DOWN_MS = 10 * 60 * 60_000;

const stage = new Stage();
/** @type {{ tournament: Tournament, key: string }} */
const { tournament, key } = factsIn(document);
let cup = tournament;
/** @type {{ code: string, feed: Feed, race: Race | null } | null} */
let round = null;
let roundSeenAt = -Infinity;
let isClosed = false;

function listen() {
  new TournamentFeed(
    cup.code,
    {
      tournament(news) {
        cup = news;
        followRound();
      },
      live: (isLive, isBlocked) => stage.setLive(isLive, isBlocked),
      gone(isSignedOut) {
        if (isSignedOut) listen();
        else isClosed = true;
      },
    },
    key,
  );
}

function followRound() {
  const code = cup.race;
  if (!code || !isRacing() || code === round?.code) return;
  round?.feed.close();
  const feed = new Feed(
    code,
    {
      race(race) {
        if (round) round.race = race;
      },
      // The tournament's next news says whether there is still anything to show.
      gone() {
        round = null;
      },
    },
    { key },
  );
  round = { code, feed, race: null };
}

const isRacing = () => cup.phase === "countdown" || cup.phase === "running";

function draw() {
  if (isClosed) return stage.showClosed();
  setText(part(stage.root, "title"), cup.name);
  if (isRacing()) roundSeenAt = performance.now();
  if (performance.now() - roundSeenAt < LINGER_MS) {
    stage.setCaption(stageInWords({ ...cup, phase: "running" }));
    if (round?.race) stage.showRace(round.race);
    return;
  }
  round?.feed.close();
  round = null;
  stage.setCaption(cup.plan);
  if (cup.phase === "lobby") gather();
  else if (cup.phase === "finished") stage.showPodium({ heading: winner(), places: places() });
  else {
    const clock = clockFor(gettext("Next round in"));
    const standings = { heading: stageInWords(cup), places: places() };
    stage.showStandings(standings, { clock, isInviting: true });
  }
}

function gather() {
  const count = cup.entrants.length;
  const heading = ngettext("%(count)s entrant", "%(count)s entrants", count);
  const startsAt = Date.parse(cup.next_round_at ?? "");
  const isFarOff = startsAt - serverNow() > COUNTED_DOWN_MS;
  const time = isFarOff ? formatLocal(new Date(startsAt), "datetime") : "";
  stage.showGathering(
    {
      heading: count ? interpolate(heading, { count }) : gettext("Who will be first?"),
      note: time && interpolate(gettext("Starts %(time)s"), { time }),
      people: cup.entrants.map((name) => ({ id: name, name })),
    },
    isFarOff ? null : clockFor(gettext("Starts in")),
  );
}

/** None while it waits for its organiser, or for entrants. @param {string} label */
function clockFor(label) {
  const endsAt = Date.parse(cup.next_round_at ?? "");
  return endsAt > serverNow() ? { label, endsAt } : null;
}

/** @param {number} count */
const inWords = (count) =>
  interpolate(ngettext("%(count)s point", "%(count)s points", count), { count });

/** @returns {Place[]} */
function places() {
  const isOver = cup.phase === "finished";
  return cup.standings.map(({ id, rank, name, points, rank_before, round_points }) => ({
    id,
    name,
    rank: points ? rank : null,
    figure: isOver ? inWords(points) : String(points),
    remark: round_points && cup.round > 1 && !isOver ? `+${round_points}` : "",
    previous_rank: isOver ? null : rank_before,
  }));
}

function winner() {
  const [first, ...sharing] = cup.standings.filter(({ rank, points }) => rank === 1 && points);
  return first && !sharing.length
    ? interpolate(gettext("%(name)s wins"), { name: first.name })
    : stageInWords(cup);
}

listen();
stage.run(draw);
