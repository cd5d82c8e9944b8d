// What the table says: to a screen reader, in a passing remark, or on a banner that stays.
import { afterPaint, append, part, setAttribute, setText } from "../dom.js";

/** Only one banner shows at a time: the first of these that is raised. */
const BANNERS = /** @type {const} */ (["link", "hint", "shortage", "stuck", "closing", "pointer"]);
/** These give way to a remark for as long as it stays. The others do only while it is new. */
const TIPS = ["closing", "pointer"];
const REMARK_MS = 2600;
const ANNOUNCEMENTS_KEPT = 6;

/**
 * @typedef {(typeof BANNERS)[number]} BannerName
 * @typedef {object} Banner
 * @property {string} text
 * @property {[label: string, action: () => void][]} [buttons]
 * @property {string} [spoken] What a screen reader says after the text.
 */

/** @param {Banner} banner */
const labelsOf = ({ buttons = [] }) => String(buttons.map(([label]) => label));

export class Notices {
  /** @type {Map<BannerName, Banner>} */
  #banners = new Map();
  /** @type {Banner | undefined} */
  #shown;
  /** @type {"new" | "staying" | null} */
  #remark = null;
  #remarkTimer = 0;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** Say something to screen readers only. @param {string} text */
  announce(text) {
    if (!text) return;
    // A new node each time, so that the same words are spoken again and none overwrites another.
    afterPaint(() => {
      const region = part(this.#root, "announcer");
      append("p", "", region).textContent = text;
      if (region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
    });
  }

  /** @param {string} text @param {{ stay?: boolean }} [options] `stay` keeps it until the next move. */
  remark(text, { stay = false } = {}) {
    setText(part(this.#root, "remark"), text);
    this.announce(text);
    this.#setRemark("new");
    this.#remarkTimer = setTimeout(() => this.#setRemark(stay ? "staying" : null), REMARK_MS);
  }

  hush() {
    this.#setRemark(null);
  }

  /** @param {"new" | "staying" | null} state */
  #setRemark(state) {
    clearTimeout(this.#remarkTimer);
    this.#remark = state;
    this.#draw();
  }

  /** @param {BannerName} name @param {Banner} banner */
  raise(name, banner) {
    const raised = this.#banners.get(name);
    if (raised?.text === banner.text && labelsOf(raised) === labelsOf(banner)) return;
    this.#banners.set(name, banner);
    this.announce(banner.text);
    this.announce(banner.spoken ?? "");
    if (TIPS.includes(name)) this.#draw();
    else this.hush();
  }

  /** @param {BannerName[]} names */
  lower(...names) {
    for (const name of names) this.#banners.delete(name);
    this.#draw();
  }

  lowerAll() {
    this.lower(...BANNERS);
  }

  /** The remark and the banner share one place, where they cover nothing. */
  #draw() {
    const name = BANNERS.find((each) => this.#banners.has(each));
    const isUrgent = name && !TIPS.includes(name);
    const remarking = this.#remark === "new" || (this.#remark === "staying" && !isUrgent);
    setAttribute(part(this.#root, "remark"), "hidden", !remarking);
    const banner = name && !remarking ? this.#banners.get(name) : undefined;
    if (banner === this.#shown) return;
    this.#shown = banner;
    const element = part(this.#root, "banner");
    if (element.contains(document.activeElement)) part(this.#root, "table").focus();
    element.replaceChildren();
    element.hidden = !banner;
    if (!banner) return;
    element.dataset.kind = name;
    append("p", "", element).textContent = banner.text;
    const row = append("div", "game-banner-buttons", element);
    for (const [label, action] of banner.buttons ?? []) {
      const button = append("button", "button small", row);
      button.type = "button";
      button.textContent = label;
      button.addEventListener("click", action);
    }
  }
}
