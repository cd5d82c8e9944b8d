// From the countdown on: this player's table with the rivals beside it, or the whole field to watch.
/** @import { Race } from "./feed.js" */
/** @import { LiveGame } from "../games/live/game.js" */

import { append, part, setText } from "../games/dom.js";
import { mountGame } from "../games/live/game.js";
import { VARIANTS } from "../games/rules.js";
import { playSound } from "../games/table/sounds.js";
import { find } from "../site/js/dom.js";
import { gettext, interpolate, pgettext } from "../site/js/i18n.js";
import { formatDuration, serverNow } from "../site/js/time.js";
import { ownSeat } from "./feed.js";
import { Standings } from "./standings.js";
import { byRank, positionInWords } from "./words.js";

/** The last cards get a moment to fly before the standings cover them. */
export const LINGER_MS = 1500;
const TICK_MS = 100;
const COUNTED_ALOUD = 3;
const WARNING_S = 60;

/** @param {Race} race */
const gameToPlay = (race) => (ownSeat(race)?.status === "active" ? race.game : null);

export class Track {
  /** @type {LiveGame | null} */
  #game = null;
  #isWatching = false;
  #second = Infinity;
  #root;
  #race;
  #announce;
  #rivals;
  #field;
  #count;

  /** @param {HTMLElement} root @param {Race} race @param {(text: string) => void} announce */
  constructor(root, race, announce) {
    this.#root = root;
    this.#race = race;
    this.#announce = announce;
    this.#rivals = new Standings(part(root, "rivals"), VARIANTS[race.variant]);
    this.#field = new Standings(part(root, "standings"), VARIANTS[race.variant]);
    append("p", "", part(root, "waiting")).textContent = gettext("Get ready");
    this.#count = append("p", "track-count", part(root, "waiting"));
    const gameId = gameToPlay(race);
    if (gameId) this.#play(gameId);
    else this.#watch();
    this.#tick();
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {Race} race */
  show(race) {
    // The countdown outran the news of this player's own seat.
    if (!this.#game && gameToPlay(race)) return location.reload();
    this.#race = race;
    const me = ownSeat(race);
    // Among those with no card off, ranks would only say who has drawn least.
    const racers = [
      ...byRank(race).filter(({ cleared }) => cleared),
      ...race.racers.filter(({ cleared }) => !cleared).map((each) => ({ ...each, rank: null })),
    ];
    const position = me?.cleared && me.rank ? positionInWords(me.rank, racers.length) : "";
    setText(part(this.#root, "position"), position);
    if (this.#isWatching) {
      this.#field.show(racers, race.me);
      this.#showOwnResult();
    } else {
      this.#rivals.show(
        racers.filter(({ id }) => id !== race.me),
        race.me,
      );
      // It was given up in another window.
      if (me?.status !== "active" && !this.#game?.session.result) this.#game?.session.sync();
    }
  }

  /** @param {string} gameId */
  #play(gameId) {
    part(this.#root, "track").hidden = false;
    part(this.#root, "keys").hidden = false;
    part(this.#root, "table").focus();
    this.#game = mountGame(find(".game", HTMLElement, this.#root), gameId, {
      onResult: ({ status }) => setTimeout(() => this.#watch(), status === "won" ? LINGER_MS : 0),
    });
  }

  #watch() {
    if (this.#game && this.#race.phase === "finished") return;
    this.#isWatching = true;
    part(this.#root, "track").inert = true;
    part(this.#root, "keys").hidden = true;
    part(this.#root, "watch").hidden = false;
    this.show(this.#race);
    part(this.#root, "watch-title").focus();
  }

  #showOwnResult() {
    const me = ownSeat(this.#race);
    if (!me) return;
    const { status, time_ms } = this.#game?.session.result ?? me;
    const ending = status === "resigned" ? gettext("You gave up") : gettext("Time is up");
    const title =
      time_ms === null
        ? ending
        : interpolate(gettext("Cleared in %(time)s"), { time: formatDuration(time_ms, 1) });
    setText(part(this.#root, "watch-title"), title);
    setText(
      part(this.#root, "watch-note"),
      gettext("The results come when everyone has finished, or has been away for a minute."),
    );
  }

  #tick() {
    const startsInMs = Date.parse(this.#race.starts_at ?? "") - serverNow();
    const hasStarted = startsInMs <= 0;
    const second = Math.ceil(
      (hasStarted ? startsInMs + this.#race.limit_s * 1000 : startsInMs) / 1000,
    );
    if (second === this.#second) return;
    this.#second = second;
    setText(this.#count, hasStarted ? pgettext("end of a countdown", "Go") : String(second));
    setText(
      part(this.#root, "watch-clock-name"),
      hasStarted ? gettext("Time left") : gettext("Starts in"),
    );
    setText(part(this.#root, "watch-clock"), formatDuration(second * 1000));
    if (hasStarted && second === WARNING_S) this.#announce(gettext("One minute left."));
    if (!hasStarted && second <= COUNTED_ALOUD) {
      this.#announce(String(second));
      playSound("take");
    }
  }
}
