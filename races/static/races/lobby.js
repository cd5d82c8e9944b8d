// The lobby: who is here, and what this player can do next.
/** @import { Race, Racer } from "./feed.js" */
import { onActions, part, setAttribute, setText } from "../games/dom.js";
import { ApiError, api } from "../site/js/api.js";
import { confirmAction } from "../site/js/dialogs.js";
import { find } from "../site/js/dom.js";
import { formatDuration } from "../site/js/time.js";
import { toast } from "../site/js/toast.js";
import { ownSeat } from "./feed.js";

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
    const naming = find("#rename-dialog", HTMLDialogElement);
    naming.addEventListener("api-done", () => naming.close());
    onActions(part(root, "lobby"), {
      step: () => this.#step(),
      start: () => this.#ask("start"),
      leave: () => this.#leave(),
    });
  }

  /** @param {Race} race */
  show(race) {
    const limitIsNew = race.limit_s !== this.#race.limit_s || !this.#rows.size;
    this.#race = race;
    const root = this.#root;
    const me = ownSeat(race);
    const isHost = Boolean(me) && race.me === race.host;
    const obstacle = me ? null : this.#obstacle();
    const [title, status] = obstacle ?? headings(race, me);
    setText(part(root, "lobby-title"), title);
    setText(part(root, "lobby-status"), status);

    const step = part(root, "step");
    setText(step, !me ? "Join the race" : me.ready ? "Cancel ready" : "I’m ready");
    step.classList.toggle("primary", !me?.ready);
    step.hidden = Boolean(obstacle);
    part(root, "elsewhere").hidden = !obstacle;
    part(root, "start").hidden = !isHost || race.racers.length < 2;
    part(root, "options").hidden = !me;
    part(root, "limit-choice").hidden = !isHost;
    if (limitIsNew) this.#showLimit(race.limit_s);
    this.#showRacers(isHost);
  }

  /** Why this visitor cannot sit down, if so. @returns {[string, string] | null} */
  #obstacle() {
    const { maxRacers, barred } = this.#root.dataset;
    if (barred !== undefined) return ["The host removed you", "You can stay and watch."];
    if (this.#race.racers.length < Number(maxRacers)) return null;
    return [
      "This room is full",
      `It holds ${maxRacers}. Stay to watch, or for a seat to come free.`,
    ];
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
    for (const { id, name, guest, ready, connected } of racers) {
      const row = this.#rows.get(id) ?? list.appendChild(this.#newRow(id));
      const roles = [id === me && "you", id === host && "host", !connected && id !== me && "away"];
      setAttribute(row, "data-connected", connected);
      setText(find("bdi", HTMLElement, row), name);
      setText(part(row, "role"), roles.filter(Boolean).join(", "));
      setText(part(row, "state"), ready ? "Ready" : "Not ready");
      part(row, "state").classList.toggle("success", ready);
      part(row, "rename").hidden = !guest || id !== me;
      const remove = part(row, "remove");
      remove.hidden = !isHost || id === me;
      setAttribute(remove, "aria-label", `Remove ${name}`);
    }
  }

  /** @param {number} id */
  #newRow(id) {
    const template = find("#lobby-racer", HTMLTemplateElement);
    const row = find("li", HTMLElement, document.importNode(template.content, true));
    part(row, "remove").addEventListener("click", async () => {
      const title = `Remove ${find("bdi", HTMLElement, row).textContent}?`;
      const message = "They can watch, but cannot join this room again.";
      if (await confirmAction({ title, message, confirm: "Remove", danger: true })) {
        await this.#ask("remove", { racer: id });
      }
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
    else if (await this.#ask("join")) this.#onJoined();
    this.#isBusy = false;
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
  const host = race.racers.find(({ id }) => id === race.host);
  if (!me) {
    const title = host ? `${host.name} invites you to race` : "You are invited to race";
    return [title, "No sign-up: take a seat and you are in."];
  }
  if (race.racers.length < 2) {
    const how = race.public ? "Anyone may join, or send the link." : "Send the link or the code.";
    return ["Waiting for a rival", how];
  }
  const ready = race.racers.filter((racer) => racer.ready).length;
  const starter = host === me ? "you start" : "the host starts";
  return [
    `${ready} of ${race.racers.length} ready`,
    `It begins when all are, or when ${starter} it.`,
  ];
}
