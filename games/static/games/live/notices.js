// What the table says: to a screen reader, in a passing remark, or on a banner that stays.
import { afterPaint, append, part, setText } from "../dom.js";

/** Only one banner shows at a time: the first of these that is raised. */
const BANNERS = /** @type {const} */ (["link", "stuck", "hint", "closing", "pointer"]);
const REMARK_MS = 2600;
const ANNOUNCEMENTS_KEPT = 6;

/**
 * @typedef {(typeof BANNERS)[number]} BannerName
 * @typedef {object} Banner
 * @property {string} text
 * @property {[label: string, action: () => void][]} [buttons]
 */

export class Notices {
  /** @type {Map<BannerName, Banner>} */
  #banners = new Map();
  /** @type {Banner | undefined} */
  #shown;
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
    const remark = part(this.#root, "remark");
    setText(remark, text);
    remark.hidden = false;
    this.announce(text);
    clearTimeout(this.#remarkTimer);
    if (!stay) this.#remarkTimer = setTimeout(() => this.hush(), REMARK_MS);
  }

  hush() {
    part(this.#root, "remark").hidden = true;
  }

  /** @param {BannerName} name @param {Banner} banner */
  raise(name, banner) {
    if (this.#banners.get(name)?.text === banner.text) return;
    this.#banners.set(name, banner);
    this.announce(banner.text);
    this.#draw();
  }

  /** @param {BannerName[]} names */
  lower(...names) {
    for (const name of names) this.#banners.delete(name);
    this.#draw();
  }

  lowerAll() {
    this.lower(...BANNERS);
  }

  #draw() {
    const name = BANNERS.find((each) => this.#banners.has(each));
    const banner = name && this.#banners.get(name);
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
