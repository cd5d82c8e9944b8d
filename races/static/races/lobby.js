// The lobby: who is here, and what this player can do next.
/** @import { Race, Racer } from "./feed.js" */

import { onActions, part, setAttribute, setText } from "../games/dom.js";
import { ApiError, api } from "../site/js/api.js";
import { confirmAction } from "../site/js/dialogs.js";
import { find } from "../site/js/dom.js";
import { gettext, interpolate, locale, ngettext, pgettext } from "../site/js/i18n.js";
import { formatDuration, serverNow } from "../site/js/time.js";
import { toast } from "../site/js/toast.js";
import { canStart, ownSeat } from "./feed.js";

const NAMES = new Intl.ListFormat(locale);
const TICK_MS = 250;
const AWAITED_NAMED = 5;

export class Lobby {
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #isBusy = false;
  #root;
  #race;
  #limit;
  #onJoined;

  /** @param {HTMLElement} root @param {Race} race @param {() => void} onJoined */
  constructor(root, race, onJoined) {
    this.#root = root;
    this.#race = race;
    this.#onJoined = onJoined;
    this.#limit = find(".lobby-limit select", HTMLSelectElement, root);
    this.#limit.addEventListener("change", () =>
      this.#ask("limit", { limit_s: Number(this.#limit.value) }),
    );
    const level = find(".lobby-rival select", HTMLSelectElement, root);
    const naming = find("#rename-dialog", HTMLDialogElement);
    naming.addEventListener("api-done", () => naming.close());
    onActions(part(root, "lobby"), {
      step: () => this.#step(),
      start: () => this.#ask("start"),
      seatRival: () => this.#ask("bot", { level: level.value }),
      sitOut: () => this.#sitOut(),
      leave: () => this.#leave(),
    });
    setInterval(() => this.#race.waits_until && this.#showHeadings(), TICK_MS);
  }

  /** @param {Race} race */
  show(race) {
    const limitIsNew = race.limit_s !== this.#race.limit_s || !this.#rows.size;
    this.#race = race;
    const root = this.#root;
    const me = ownSeat(race);
    const isHost = race.hosting;
    const obstacle = me ? null : this.#obstacle();
    this.#showHeadings();
    setText(part(root, "awaited"), stillToCome(race.awaited));
    part(root, "awaited").hidden = !race.awaited.length;

    const step = part(root, "step");
    setText(
      step,
      !me ? gettext("Join the race") : me.ready ? gettext("Cancel ready") : gettext("I’m ready"),
    );
    step.classList.toggle("primary", me ? !me.ready : !isHost);
    step.hidden = Boolean(obstacle);
    part(root, "elsewhere").hidden = !obstacle || isHost;
    part(root, "start").hidden = !isHost || race.racers.filter(({ away }) => !away).length < 2;
    part(root, "start").classList.toggle("primary", !me);
    part(root, "options").hidden = !me && !isHost;
    part(root, "sit-out").hidden = !me || !isHost;
    part(root, "limit-choice").hidden = !isHost;
    if (limitIsNew) this.#showLimit(race.limit_s);
    this.#showRacers(isHost);
    this.#showRivalChoice();
  }

  #showRivalChoice() {
    const { hosting, racers } = this.#race;
    const { maxRacers, maxRivals } = this.#root.dataset;
    const rivals = racers.filter(({ bot }) => bot).length;
    const choice = part(this.#root, "rival-choice");
    const hadFocus = choice.contains(document.activeElement);
    choice.hidden = !hosting || rivals >= Number(maxRivals) || racers.length >= Number(maxRacers);
    if (hadFocus && choice.hidden) part(this.#root, "racers").focus();
  }

  #showHeadings() {
    const me = ownSeat(this.#race);
    const [title, status] =
      (me || this.#race.hosting ? null : this.#obstacle()) ?? headings(this.#race, me);
    setText(part(this.#root, "lobby-title"), title);
    setText(part(this.#root, "lobby-status"), status);
  }

  /** Why this visitor cannot sit down, if so. @returns {[string, string] | null} */
  #obstacle() {
    const { maxRacers, barred } = this.#root.dataset;
    if (barred !== undefined)
      return [gettext("The host removed you"), gettext("You can stay and watch.")];
    const count = Number(maxRacers);
    if (this.#race.racers.length < count) return null;
    const advice = ngettext(
      "It holds %(count)s. Stay to watch, or for a seat to come free.",
      "It holds %(count)s. Stay to watch, or for a seat to come free.",
      count,
    );
    return [gettext("This room is full"), interpolate(advice, { count })];
  }

  /** @param {number} seconds */
  #showLimit(seconds) {
    const value = String(seconds);
    if (![...this.#limit.options].some((option) => option.value === value)) {
      this.#limit.add(new Option(formatDuration(seconds * 1000), value));
    }
    this.#limit.value = value;
  }

  /** Rows are kept, not rebuilt, so that news never takes the focus away. @param {boolean} isHost */
  #showRacers(isHost) {
    const { racers, me, host } = this.#race;
    const list = part(this.#root, "racers");
    for (const [id, row] of this.#rows) {
      if (racers.some((racer) => racer.id === id)) continue;
      if (row.contains(document.activeElement)) list.focus();
      row.remove();
      this.#rows.delete(id);
    }
    for (const { id, name, guest, bot, ready, away } of racers) {
      const row = this.#rows.get(id) ?? list.appendChild(this.#newRow(id, bot));
      const roles = [
        id === me ? pgettext("racer", "you") : "",
        id === host ? pgettext("racer", "host") : "",
        bot ? pgettext("racer", "computer") : "",
        away && id !== me ? pgettext("rival", "away") : "",
      ];
      setAttribute(row, "data-connected", !away);
      setAttribute(row, "data-own", id === me);
      setText(find("bdi", HTMLElement, row), name);
      setText(part(row, "role"), roles.filter(Boolean).join(" · "));
      setText(
        part(row, "state"),
        ready ? pgettext("racer", "Ready") : pgettext("racer", "Not ready"),
      );
      part(row, "state").classList.toggle("success", ready && !away);
      part(row, "rename").hidden = !guest || id !== me;
      const remove = part(row, "remove");
      remove.hidden = !isHost || id === me;
      setAttribute(remove, "aria-label", interpolate(gettext("Remove %(name)s"), { name }));
    }
  }

  /** @param {number} id @param {boolean} isComputer */
  #newRow(id, isComputer) {
    const template = find("#lobby-racer", HTMLTemplateElement);
    const row = find("li", HTMLElement, document.importNode(template.content, true));
    part(row, "remove").addEventListener("click", async () => {
      const name = find("bdi", HTMLElement, row).textContent;
      const title = interpolate(gettext("Remove %(name)s?"), { name });
      const message = gettext("They can watch, but cannot join this room again.");
      const question = { title, message, confirm: gettext("Remove"), danger: true };
      // A computer can be seated again, so there is nothing to confirm.
      if (isComputer || (await confirmAction(question))) await this.#ask("remove", { racer: id });
    });
    this.#rows.set(id, row);
    return row;
  }

  async #step() {
    // Two joins at once from a visitor with no cookie yet would make two guests.
    if (this.#isBusy) return;
    this.#isBusy = true;
    const me = ownSeat(this.#race);
    if (me) await this.#ask("ready", { ready: !me.ready });
    else if (await this.#ask("join", { watching: true })) this.#onJoined();
    this.#isBusy = false;
  }

  async #sitOut() {
    if (await this.#ask("sit-out")) part(this.#root, "step").focus();
  }

  async #leave() {
    this.#root.dataset.leaving = "";
    if (await this.#ask("leave")) location.assign("/races/");
    else delete this.#root.dataset.leaving;
  }

  /** Only the socket's word is shown: an answer may be older than it. @param {string} action */
  async #ask(action, body = {}) {
    try {
      await api(`races/${this.#race.code}/${action}`, body);
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(error.message);
      if (error.code === "removed") this.#root.dataset.barred = "";
      this.#showLimit(this.#race.limit_s);
      this.show(this.#race);
      return false;
    }
  }
}

/** @param {Race} race @param {Racer | undefined} me @returns {[string, string]} */
function headings(race, me) {
  const name = race.host_aside ?? race.racers.find(({ id }) => id === race.host)?.name;
  if (!me && !race.hosting) {
    const title = name
      ? interpolate(gettext("%(name)s invites you to race"), { name })
      : gettext("You are invited to race");
    return [title, gettext("No sign-up: take a seat and you are in.")];
  }
  if (race.racers.length < 2) {
    const how = race.public
      ? gettext("Anyone may join, or send the link.")
      : gettext("Send the link or the code.");
    return [me ? gettext("Waiting for a rival") : gettext("Waiting for racers"), how];
  }
  const ready = race.racers.filter(canStart).length;
  const title = ngettext("%(ready)s of %(racers)s ready", "%(ready)s of %(racers)s ready", ready);
  return [interpolate(title, { ready, racers: race.racers.length }), whenItBegins(race)];
}

/** @param {string[]} awaited */
function stillToCome(awaited) {
  const count = awaited.length;
  const text =
    count > AWAITED_NAMED
      ? ngettext("%(count)s racer is still to come.", "%(count)s racers are still to come.", count)
      : gettext("Still to come: %(names)s");
  return interpolate(text, { count, names: NAMES.format(awaited) });
}

/** @param {Race} race */
function whenItBegins({ waits_until, racers, hosting, host_aside, me }) {
  if (waits_until) {
    const count = Math.max(1, Math.ceil((Date.parse(waits_until) - serverNow()) / 1000));
    const sentence = ngettext(
      "It begins in %(count)s second, with those who are ready.",
      "It begins in %(count)s seconds, with those who are ready.",
      count,
    );
    return interpolate(sentence, { count });
  }
  if (racers.every(({ id, away }) => away || id === me)) {
    return gettext("It cannot begin while everyone else is away.");
  }
  if (host_aside) {
    return hosting
      ? gettext("It begins when you start it.")
      : interpolate(gettext("It begins when %(name)s starts it."), { name: host_aside });
  }
  return hosting
    ? gettext("It begins when all are, or when you start it.")
    : gettext("It begins when all are, or when the host starts it.");
}
