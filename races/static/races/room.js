// A race's page until it ends. It holds the lobby and the table, so the countdown loads nothing.
/** @import { Race } from "./feed.js" */

import { append, part, setText } from "../games/dom.js";
import { BLOCKED } from "../games/live/link.js";
import { onKeys } from "../games/shortcuts.js";
import { find } from "../site/js/dom.js";
import { gettext, interpolate } from "../site/js/i18n.js";
import { Feed, ownSeat } from "./feed.js";
import { hurryComputers } from "./hurrying.js";
import { Lobby } from "./lobby.js";
import { isWaitingAlone, practiseMeanwhile, queueAgain, Search } from "./matching.js";
import { LINGER_MS, Track } from "./track.js";
import { Commentary, limitInWords, standingsInWords } from "./words.js";

const NEWS_KEPT = 8;
const OFFER_AFTER_MS = 10_000;

const root = find(".room", HTMLElement);
const title = document.title;
const commentary = new Commentary();
/** @type {Race} */
let race = JSON.parse(find("#race-state", HTMLScriptElement).text);
/** @type {Track | null} */
let track = null;
let isLeaving = false;
let wasSeated = false;
/** From losing the connection until the next news. */
let wasOffline = false;
/** Set for as long as a Quick racer waits alone. */
let offerTimer = 0;

const feed = new Feed(race.code, {
  race(news) {
    if (wasSeated && !news.me && !news.hosting) {
      if (news.phase === "lobby" || hasLostQuickSeat()) {
        learnWhy();
        return;
      }
      setText(part(root, "watch-title"), gettext("This race began without you"));
      setText(part(root, "watch-note"), gettext("You were away or not ready. You can watch."));
    }
    wasOffline = false;
    wasSeated = Boolean(news.me);
    for (const sentence of commentary.between(race, news)) announce(sentence);
    race = news;
    show();
  },
  live(isLive, isBlocked) {
    setText(part(root, "offline"), isBlocked ? BLOCKED : gettext("Connection lost. Reconnecting…"));
    part(root, "offline").hidden = isLive;
    wasOffline ||= wasSeated && !isLive;
  },
  gone: learnWhy,
});
const lobby = new Lobby(root, race, () => feed.reconnect());
const search = new Search(() => (wasOffline || "leaving" in root.dataset ? null : race));

function hasLostQuickSeat() {
  const me = ownSeat(race);
  return wasOffline && race.phase === "lobby" && me?.quick && me.ready;
}

/** The seat or the room has gone. Unless there is another, the page at this address says why. */
async function learnWhy() {
  if ("leaving" in root.dataset) return;
  root.dataset.leaving = "";
  if (await search.moving) return;
  if (!(hasLostQuickSeat() && (await queueAgain(race)))) location.reload();
}

function offerAComputerInTime() {
  const offer = part(root, "offer");
  if (isWaitingAlone(race)) {
    offerTimer ||= window.setTimeout(() => {
      offer.hidden = false;
      announce(gettext("You can race a computer, or practise while you wait."));
    }, OFFER_AFTER_MS);
  } else {
    clearTimeout(offerTimer);
    offerTimer = 0;
    offer.hidden = true;
  }
}

/** @param {string} text */
function announce(text) {
  const region = part(root, "race-news");
  append("p", "", region).textContent = text;
  if (region.childElementCount > NEWS_KEPT) region.firstElementChild?.remove();
}

function show() {
  const { phase } = race;
  setText(part(root, "limit"), limitInWords(race));
  part(root, "lobby").hidden = phase !== "lobby";
  // The tab's title reaches a player who is waiting in another tab.
  const titles = {
    lobby: `(${race.racers.length}) ${title}`,
    countdown: interpolate(gettext("Starting! %(title)s"), { title }),
    running: title,
    finished: title,
  };
  document.title = titles[phase];
  offerAComputerInTime();
  if (phase === "lobby") {
    lobby.show(race);
    return;
  }
  if (!track) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    feed.checkClock();
    track = new Track(root, race, announce);
  }
  track.show(race);
  hurryComputers(race);
  if (phase === "finished" && !isLeaving) {
    isLeaving = true;
    // The same address now gives the results.
    setTimeout(() => location.reload(), LINGER_MS);
  }
}

part(root, "take-offer").addEventListener("click", () => search.raceAComputer(race));
part(root, "practise").addEventListener("click", () => practiseMeanwhile(race));
onKeys({ l: () => track && announce(standingsInWords(race)) });
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// A browser may keep the page for its Back button, but the racer has left it.
addEventListener("pagehide", () => feed.close());
show();
