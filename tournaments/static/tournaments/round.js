// A round on a tournament's page: its race's own track, and the notice of an early end.
/** @import { Race } from "../races/feed.js" */
/** @import { Tournament } from "./feed.js" */

import { append, part, setText } from "../games/dom.js";
import { onKeys } from "../games/shortcuts.js";
import { playSound } from "../games/table/sounds.js";
import { Feed } from "../races/feed.js";
import { Track } from "../races/track.js";
import { Commentary, standingsInWords } from "../races/words.js";
import { gettext, interpolate, ngettext } from "../site/js/i18n.js";
import { formatDuration, serverNow } from "../site/js/time.js";

const TICK_MS = 200;

export class Round {
  /** @type {Track | null} */
  #track = null;
  /** @type {Race | null} */
  #race = null;
  #commentary = new Commentary();
  #isEnding = false;
  #root;
  #announce;

  /** @param {HTMLElement} root @param {string} code Its race's. @param {(text: string) => void} announce */
  constructor(root, code, announce) {
    this.code = code;
    this.#root = root;
    this.#announce = announce;
    const feed = new Feed(code, { race: (race) => this.#showRace(race) });
    onKeys({ l: () => this.#race && announce(standingsInWords(this.#race)) });
    addEventListener("pagehide", () => feed.close());
  }

  /** @param {Tournament} tournament */
  show({ cut_short, round_ends_at }) {
    if (!cut_short || !round_ends_at || this.#isEnding) return;
    this.#isEnding = true;
    const secondsLeft = () => Math.ceil((Date.parse(round_ends_at) - serverNow()) / 1000);
    const count = Math.max(0, secondsLeft());
    const warning = ngettext(
      "The organiser ends this round in %(count)s second.",
      "The organiser ends this round in %(count)s seconds.",
      count,
    );
    this.#announce(interpolate(warning, { count }));
    playSound("refuse");
    // The table counts down to the limit that it was dealt with, so this takes that line's place.
    const deadline = part(this.#root, "deadline");
    const ending = append("dd", "cup-ending", deadline.parentElement ?? this.#root);
    deadline.hidden = true;
    const tick = () => {
      const time = formatDuration(secondsLeft() * 1000);
      setText(ending, interpolate(gettext("Ends in %(time)s"), { time }));
    };
    tick();
    setInterval(tick, TICK_MS);
  }

  /** @param {Race} race */
  #showRace(race) {
    const before = this.#race;
    this.#race = race;
    if (before) for (const line of this.#commentary.between(before, race)) this.#announce(line);
    if (!this.#track) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      part(this.#root, "hall").hidden = true;
      part(this.#root, "late-joining").append(part(this.#root, "joining"));
      this.#track = new Track(this.#root, race, this.#announce);
    }
    this.#track.show(race);
  }
}
