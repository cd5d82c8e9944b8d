// What this viewer can do in a tournament. Only the socket's word is shown: an answer may be older.
/** @import { Standing, Tournament } from "./feed.js" */

import { onActions, part, setAttribute, setText } from "../games/dom.js";
import { ApiError, api } from "../site/js/api.js";
import { confirmAction } from "../site/js/dialogs.js";
import { delegate, find } from "../site/js/dom.js";
import { gettext, interpolate } from "../site/js/i18n.js";
import { copy } from "../site/js/share.js";
import { toast } from "../site/js/toast.js";
import { fillPlan } from "./plan.js";
import { obstacleToJoining } from "./words.js";

export class Controls {
  #root;
  #cup;
  #onNewPlayer;

  /** @param {HTMLElement} root @param {Tournament} cup @param {() => void} onNewPlayer */
  constructor(root, cup, onNewPlayer) {
    this.#root = root;
    this.#cup = cup;
    this.#onNewPlayer = onNewPlayer;
    delegate("api-done", "dialog", (dialog) => /** @type {HTMLDialogElement} */ (dialog).close());
    part(root, "joining").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#join(part(root, "joining"));
    });
    onActions(root, {
      "next-round": () => this.#ask("next-round", { round: this.#cup.round + 1 }),
      "end-round": () => this.#endRound(),
      "copy-standings": () => this.#copyStandings(),
      change: () => this.#change(),
      cancel: () => this.#cancel(),
      finish: () => this.#finish(),
      withdraw: () => this.#withdraw(),
    });
  }

  /** @param {Tournament} cup */
  show(cup) {
    this.#cup = cup;
    const { phase, organising, entered } = cup;
    const isLobby = phase === "lobby";
    const mayBegin = organising || (cup.unattended && entered);
    const obstacle = obstacleToJoining(cup, Number(this.#root.dataset.maxEntrants));
    setText(part(this.#root, "obstacle"), obstacle);
    this.#showOnly({
      field: true,
      organising,
      join: !entered && !obstacle,
      "shut-out": !entered && !organising && Boolean(obstacle),
      withdraw: entered,
      leave: entered && cup.round < cup.rounds,
      waiting: entered && !cup.game,
      nobody: !cup.standings.length,
      standings: !isLobby,
      calendar: isLobby && Boolean(cup.starts_at),
      plan: organising && isLobby,
      finish: organising && phase === "break",
      "next-round": mayBegin && cup.entrants.length >= (isLobby ? 2 : 1),
      "end-round": !cup.cut_short,
    });
    const number = cup.round + 1;
    const begin = cup.next_round_at
      ? gettext("Start round %(number)s now")
      : gettext("Start round %(number)s");
    setText(part(this.#root, "next-round"), interpolate(begin, { number }));
    part(this.#root, "next-round").classList.toggle("primary", !cup.next_round_at);
    const join = isLobby ? gettext("Join the tournament") : gettext("Join for the next round");
    setText(part(this.#root, "join"), organising ? gettext("Play as well") : join);
    part(this.#root, "join").classList.toggle("primary", !organising);
    part(this.#root, "join").classList.toggle("large", !organising);
  }

  showGone() {
    this.#showOnly({ gone: true });
  }

  /** @param {Standing} entrant */
  async remove({ id, name }) {
    const title = interpolate(gettext("Remove %(name)s?"), { name });
    const message = gettext("They keep any points, but cannot join this tournament again.");
    if (await confirmAction({ title, message, confirm: gettext("Remove"), danger: true })) {
      await this.#ask("remove", { entrant: id });
    }
  }

  /** @param {Record<string, boolean>} shown By the `data-when` of what is shown. */
  #showOnly(shown) {
    for (const element of this.#root.querySelectorAll("[data-when]")) {
      setAttribute(element, "hidden", !shown[element.getAttribute("data-when") ?? ""]);
    }
  }

  /** @param {HTMLElement} form */
  async #join(form) {
    // Two joins at once from a visitor with no cookie yet would make two guests.
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    const field = form.querySelector("input");
    const fault = find("[data-error]", HTMLElement, form);
    fault.textContent = "";
    try {
      if (field?.value.trim() && field.value !== field.defaultValue) {
        await api("session/name", { name: field.value });
      }
      await api(`tournaments/${this.#cup.code}/join`, {});
      field?.remove();
      this.#onNewPlayer();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fault.textContent = error.message;
    }
    form.removeAttribute("aria-busy");
  }

  async #withdraw() {
    const question = {
      title: gettext("Withdraw from the tournament?"),
      message: gettext("You keep your points, and can join again for a later round."),
      confirm: gettext("Withdraw"),
    };
    if (this.#cup.phase === "lobby" || (await confirmAction(question))) await this.#ask("withdraw");
  }

  async #endRound() {
    const { round } = this.#cup;
    const question = {
      title: gettext("End this round?"),
      message: gettext("Those still playing get 15 seconds more."),
      confirm: gettext("End the round"),
    };
    if (await confirmAction(question)) await this.#ask("end-round", { round });
  }

  async #finish() {
    const question = {
      title: gettext("Finish the tournament now?"),
      message: gettext("The standings become final, and no more rounds are played."),
      confirm: gettext("Finish now"),
      danger: true,
    };
    if (await confirmAction(question)) await this.#ask("finish");
  }

  async #cancel() {
    const question = {
      title: gettext("Call this tournament off?"),
      message: gettext("It is deleted, and its link stops working."),
      confirm: gettext("Call off"),
      cancel: gettext("Keep it"),
      danger: true,
    };
    if (!(await confirmAction(question))) return;
    this.#root.dataset.leaving = "";
    if (await this.#ask("cancel")) location.assign("/tournaments/");
    else delete this.#root.dataset.leaving;
  }

  #change() {
    const dialog = document.querySelector("#plan-dialog");
    // Made an organiser since the page was loaded.
    if (!(dialog instanceof HTMLDialogElement)) return location.reload();
    fillPlan(this.#cup);
    dialog.showModal();
  }

  async #copyStandings() {
    const answer = await told(api(`tournaments/${this.#cup.code}/standings`));
    if (answer) await copy(answer.text);
  }

  /** @param {string} action */
  #ask(action, body = {}) {
    const repeatable = action !== "cancel";
    return told(api(`tournaments/${this.#cup.code}/${action}`, body, { repeatable }));
  }
}

/** The answer; or null, once the player has been told why not. @param {Promise<any>} request */
async function told(request) {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
    return null;
  }
}
