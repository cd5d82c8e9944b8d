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
import { nearby } from "./nearby.js";
import { inOrder, Standings } from "./standings.js";
import { positionInWords } from "./words.js";

/** The last cards get a moment to fly before the standings cover them. */
export const LINGER_MS = 1500;
const TICK_MS = 100;
const COUNTED_ALOUD = 3;
const WARNING_S = 60;
/** A field up to `whole` is shown whole; of a larger one, so many racers, this player included. */
const SHOWN = { whole: 8, strip: 4, column: 12, watching: 50 };
/** As in track.css. */
const HAS_COLUMN = matchMedia("(min-aspect-ratio: 5 / 4) and (min-width: 520px)");

const HOSTING = gettext("You are the host. The cards stay hidden until it ends.");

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
    const racers = inOrder(race);
    const position = me?.cleared && me.rank ? positionInWords(me.rank, racers.length) : "";
    setText(part(this.#root, "position"), position);
    if (this.#isWatching) {
      this.#field.show(nearby(racers, race.me, SHOWN.watching), race);
      this.#showOwnResult();
    } else {
      const room = HAS_COLUMN.matches ? SHOWN.column : SHOWN.strip;
      const shown = racers.length > SHOWN.whole ? nearby(racers, race.me, room) : racers;
      this.#rivals.show(
        shown.filter(({ id }) => id !== race.me),
        race,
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
    part(this.#root, "track").toggleAttribute("inert", true);
    part(this.#root, "keys").hidden = true;
    part(this.#root, "watch").hidden = false;
    this.show(this.#race);
    part(this.#root, "watch-title").focus();
  }

  #showOwnResult() {
    const me = ownSeat(this.#race);
    if (!me) {
      if (this.#race.hosting) setText(part(this.#root, "watch-note"), HOSTING);
      return;
    }
    const { status, time_ms } = this.#game?.session.result ?? me;
    const ending = status === "resigned" ? gettext("You gave up") : gettext("Time is up");
    const time = formatDuration(time_ms ?? 0, this.#race.time_decimals);
    const title = time_ms === null ? ending : interpolate(gettext("Cleared in %(time)s"), { time });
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
