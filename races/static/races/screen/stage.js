// The big screen, which shows one scene at a time. A race and a tournament each say which.
/** @import { Race } from "../feed.js" */
/** @import { Company } from "./gathering.js" */
/** @import { Places } from "./places.js" */
import { part, setAttribute, setText } from "../../games/dom.js";
import { BLOCKED } from "../../games/live/link.js";
import { find } from "../../site/js/dom.js";
import { gettext, interpolate, ngettext } from "../../site/js/i18n.js";
import { formatDuration, serverNow } from "../../site/js/time.js";
import { Field } from "./field.js";
import { Gathering } from "./gathering.js";
import { Podium, Table } from "./places.js";

/** @typedef {{ label: string, endsAt: number }} Clock It counts down to a time of the server's. */

const TICK_MS = 250;
const URGENT_S = 15;

/** What the server put in a screen's page. @param {ParentNode} page */
export const factsIn = (page) => JSON.parse(find("#screen-facts", HTMLScriptElement, page).text);

export class Stage {
  root = find(".screen", HTMLElement);
  #gathering = new Gathering(part(this.root, "gathering"));
  #field = new Field(part(this.root, "field"));
  #table = new Table(part(this.root, "standings"));
  #podium = new Podium(part(this.root, "podium"));

  /** @param {() => void} draw Shows a scene. It is called often, as clocks run and pages turn. */
  run(draw) {
    draw();
    setInterval(draw, TICK_MS);
    keepAwake();
    document.addEventListener("visibilitychange", keepAwake);
  }

  /** @param {string} text Under the title. */
  setCaption(text) {
    setText(part(this.root, "caption"), text);
  }

  /** @param {boolean} isLive @param {boolean} isBlocked */
  setLive(isLive, isBlocked) {
    const notice = part(this.root, "offline");
    setText(notice, isBlocked ? BLOCKED : gettext("Connection lost. Reconnecting…"));
    notice.hidden = isLive;
  }

  /** @param {Company} company @param {Clock | null} clock */
  showGathering(company, clock = null) {
    this.#enter("gathering", { clock, isInviting: true });
    this.#gathering.show(company);
  }

  /** From the countdown on. @param {Race} race */
  showRace(race) {
    const startsAt = Date.parse(race.starts_at ?? "");
    const isOn = race.phase !== "finished" && startsAt <= serverNow();
    const clock = { label: gettext("Time left"), endsAt: startsAt + race.limit_s * 1000 };
    this.#enter("field", { clock: isOn ? clock : null, tally: tallyOf(race) });
    this.#field.show(race);
  }

  /** @param {Places} standings @param {{ clock?: Clock | null, isInviting?: boolean }} around */
  showStandings(standings, around = {}) {
    if (this.#enter("standings", around)) this.#table.enter();
    this.#table.show(standings);
  }

  /** @param {Places} results */
  showPodium(results) {
    if (this.#enter("podium")) this.#podium.enter();
    this.#podium.show(results);
  }

  /** There is nothing more to show. */
  showClosed() {
    this.#enter("closed");
    this.setLive(true, false);
  }

  /**
   * @param {string} scene @param {{ clock?: Clock | null, isInviting?: boolean, tally?: string }} around
   * @returns {boolean} Whether it is new.
   */
  #enter(scene, { clock = null, isInviting = false, tally = "" } = {}) {
    const { root } = this;
    part(root, "invitation").hidden = !isInviting;
    setText(part(root, "tally"), tally);
    part(root, "clock").hidden = !clock;
    if (clock) {
      const seconds = Math.ceil((clock.endsAt - serverNow()) / 1000);
      setText(part(root, "clock-label"), clock.label);
      setText(part(root, "clock-time"), formatDuration(seconds * 1000));
      setAttribute(part(root, "clock"), "data-urgent", seconds <= URGENT_S);
    }
    if (root.dataset.scene === scene) return false;
    root.dataset.scene = scene;
    for (const each of root.querySelectorAll(".screen-scene")) {
      each.toggleAttribute("hidden", each !== part(root, scene));
    }
    return true;
  }
}

/** @param {Race} race */
function tallyOf({ racers }) {
  const count = racers.filter(({ status }) => status === "won").length;
  const text = ngettext(
    "%(count)s of %(racers)s has cleared it",
    "%(count)s of %(racers)s have cleared it",
    count,
  );
  return count ? interpolate(text, { count, racers: racers.length }) : "";
}

/** Nobody touches this computer all evening. A browser may refuse, as on plain HTTP. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}
