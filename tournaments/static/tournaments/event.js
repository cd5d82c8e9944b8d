// A tournament's page until it ends. It holds the hall and one table, so a countdown loads nothing.
// A table is dealt only once, so the page loads itself again after each round, when there is time.
/** @import { Tournament } from "./feed.js" */

import { append, part, setText } from "../games/dom.js";
import { BLOCKED } from "../games/live/link.js";
import { LINGER_MS } from "../races/track.js";
import { find } from "../site/js/dom.js";
import { gettext, interpolate } from "../site/js/i18n.js";
import { Controls } from "./controls.js";
import { TournamentFeed } from "./feed.js";
import { Hall } from "./hall.js";
import { Round } from "./round.js";
import { stageInWords } from "./words.js";

const NEWS_KEPT = 8;
/** So that a large field does not ask for its pages at one instant. */
const SPREAD_MS_AN_ENTRANT = 20;

const root = find(".cup", HTMLElement);
/** @type {Tournament} */
const loaded = JSON.parse(find("#tournament-state", HTMLScriptElement).text);
/** @type {Round | null} */
let round = null;
let reloadTimer = 0;
let isReloading = false;
let wantsScreenOn = false;

const feed = new TournamentFeed(loaded.code, {
  tournament: show,
  live(isLive, isBlocked) {
    setText(part(root, "offline"), isBlocked ? BLOCKED : gettext("Connection lost. Reconnecting…"));
    part(root, "offline").hidden = isLive;
    // A page that is asked for while the site is away is an error, and never comes back.
    if (isLive) return;
    clearTimeout(reloadTimer);
    reloadTimer = 0;
  },
  gone(isSignedOut) {
    if ("leaving" in root.dataset) return;
    if (isSignedOut || round) return reload();
    controls.showGone();
    hall.showGone();
  },
});
const controls = new Controls(root, loaded, () => feed.reconnect());
const hall = new Hall(root, loaded, (entrant) => controls.remove(entrant));

/** @param {Tournament} news */
function show(news) {
  const isInPlay = news.phase === "countdown" || news.phase === "running";
  setText(part(root, "name"), news.name);
  setText(part(root, "stage"), stageInWords(news));
  // The tab's title reaches a player who is waiting in another tab.
  document.title =
    news.phase === "countdown"
      ? interpolate(gettext("Starting! %(title)s"), { title: news.name })
      : `${news.name} · ${stageInWords(news)}`;
  controls.show(news);
  keepScreenOn(news.entered && news.phase !== "lobby");

  if (isInPlay && news.race) {
    if (round && round.code !== news.race) return reload();
    round ??= new Round(root, news.race, announce);
    round.show(news);
  } else if (round || news.phase !== loaded.phase || news.round !== loaded.round) {
    const spreadMs = Math.random() * SPREAD_MS_AN_ENTRANT * news.standings.length;
    reloadTimer ||= setTimeout(reload, (round ? LINGER_MS : 0) + spreadMs);
  } else {
    hall.show(news);
  }
}

function reload() {
  if (!isReloading) location.reload();
  isReloading = true;
}

/** @param {string} text */
function announce(text) {
  const region = part(root, "race-news");
  append("p", "", region).textContent = text;
  if (region.childElementCount > NEWS_KEPT) region.firstElementChild?.remove();
}

/** A phone that locks itself in a break would miss the start. @param {boolean} isWanted */
function keepScreenOn(isWanted) {
  if (isWanted && !wantsScreenOn) askForScreen();
  wantsScreenOn = isWanted;
}

function askForScreen() {
  // Plain HTTP has no such thing, and a low battery refuses it.
  navigator.wakeLock?.request().catch(() => {});
}

document.addEventListener("visibilitychange", () => {
  if (wantsScreenOn && !document.hidden) askForScreen();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("pagehide", () => feed.close());
show(loaded);
