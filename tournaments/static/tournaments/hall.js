// The lobby and each break: what comes next, and who stands where.
/** @import { Standing, Tournament } from "./feed.js" */

import { part, setAttribute, setText } from "../games/dom.js";
import { find } from "../site/js/dom.js";
import { gettext, interpolate, ngettext, pgettext } from "../site/js/i18n.js";
import { headings, moveInWords } from "./words.js";

const TICK_MS = 250;

export class Hall {
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #root;
  #cup;
  #onRemove;
  #ticker;

  /** @param {HTMLElement} root @param {Tournament} cup @param {(entrant: Standing) => void} onRemove */
  constructor(root, cup, onRemove) {
    this.#root = root;
    this.#cup = cup;
    this.#onRemove = onRemove;
    this.#ticker = setInterval(() => this.#cup.next_round_at && this.#showHeadings(), TICK_MS);
  }

  /** @param {Tournament} cup */
  show(cup) {
    const isFirst = part(this.#root, "hall").hidden;
    const isNewlyIn = cup.me !== this.#cup.me;
    this.#cup = cup;
    part(this.#root, "hall").hidden = false;
    setAttribute(part(this.#root, "hall"), "data-phase", cup.phase);
    setText(part(this.#root, "plan"), cup.plan);
    this.#showHeadings();
    this.#showEntrants();
    const own = cup.standings.find(({ id }) => id === cup.me);
    const gain = this.#root.querySelector("[data-part=gain]");
    if (gain) setText(gain, `+${own?.round_points ?? 0}`);
    if (own) find("#new-name", HTMLInputElement).defaultValue = own.name;
    if (own && (isFirst || isNewlyIn)) this.#scrollTo(own);
    // The button that was pressed has gone, and a page loaded anew has said nothing yet.
    if (isFirst ? cup.phase === "break" : isNewlyIn) part(this.#root, "hall-title").focus();
  }

  showGone() {
    clearInterval(this.#ticker);
    const [title, status] = this.#cup.public
      ? [gettext("Too few came"), gettext("It needed two entrants, so it is not being played.")]
      : [gettext("This tournament is off"), gettext("It was called off, or is closed to you.")];
    setText(part(this.#root, "hall-title"), title);
    setText(part(this.#root, "hall-status"), status);
    part(this.#root, "hall-title").focus();
  }

  #showHeadings() {
    const [title, status] = headings(this.#cup, Number(this.#root.dataset.maxEntrants));
    setText(part(this.#root, "hall-title"), title);
    setText(part(this.#root, "hall-status"), status);
  }

  /** Rows are kept, not rebuilt, so that news never takes the focus away. */
  #showEntrants() {
    const { standings, phase } = this.#cup;
    const count = standings.length;
    const size = interpolate(ngettext("%(count)s entrant", "%(count)s entrants", count), { count });
    setText(part(this.#root, "field-title"), phase === "lobby" ? size : gettext("Standings"));
    const list = part(this.#root, "entrants");
    list.hidden = !count;
    const listed = new Set(standings.map(({ id }) => id));
    for (const [id, row] of this.#rows) {
      if (listed.has(id)) continue;
      if (row.contains(document.activeElement)) list.focus();
      row.remove();
      this.#rows.delete(id);
    }
    for (const [index, entrant] of standings.entries()) {
      const row = this.#rows.get(entrant.id) ?? this.#newRow(entrant.id);
      this.#showRow(row, entrant);
      const there = list.children.item(index);
      if (there !== row) list.insertBefore(row, there);
    }
  }

  /** @param {HTMLElement} row @param {Standing} entrant */
  #showRow(row, { id, rank, name, points, rank_before, round_points, withdrawn }) {
    /** @param {string} selector */
    const within = (selector) => find(selector, HTMLElement, row);
    const { me, organising, phase } = this.#cup;
    const roles = [
      id === me ? pgettext("racer", "you") : "",
      withdrawn ? pgettext("entrant", "withdrawn") : "",
    ];
    const gained = rank_before === null ? 0 : rank_before - rank;
    setAttribute(row, "data-own", id === me);
    setText(within(".medal"), String(rank));
    setAttribute(within(".medal"), "data-rank", points > 0 && String(rank));
    setText(within("bdi"), name);
    setText(within(".hall-role"), roles.filter(Boolean).join(" · "));
    setText(within(".hall-move"), `${gained > 0 ? "▲" : "▼"}${Math.abs(gained)}`);
    setAttribute(within(".hall-move"), "aria-label", moveInWords(gained));
    setAttribute(within(".hall-move"), "data-up", gained > 0);
    within(".hall-move").hidden = !gained;
    setText(within(".hall-round"), round_points === null ? "" : `+${round_points}`);
    setText(within(".hall-points"), String(points));
    within(".hall-rename").hidden = id !== me || phase !== "lobby" || !this.#isGuest;
    const remove = within(".hall-remove");
    remove.hidden = !organising;
    setAttribute(remove, "disabled", id === me || withdrawn);
    setAttribute(remove, "aria-label", interpolate(gettext("Remove %(name)s"), { name }));
  }

  get #isGuest() {
    return "guest" in this.#root.dataset;
  }

  /** @param {number} id */
  #newRow(id) {
    const template = find("#hall-entrant", HTMLTemplateElement);
    const row = find("li", HTMLElement, document.importNode(template.content, true));
    find(".hall-remove", HTMLElement, row).addEventListener("click", () => {
      const entrant = this.#cup.standings.find((each) => each.id === id);
      if (entrant) this.#onRemove(entrant);
    });
    this.#rows.set(id, row);
    return row;
  }

  /** Only the list moves, and not the page round it. @param {Standing} entrant */
  #scrollTo({ id }) {
    const list = part(this.#root, "entrants");
    const row = this.#rows.get(id);
    if (row) list.scrollTop = row.offsetTop + row.offsetHeight - list.clientHeight / 2;
  }
}
