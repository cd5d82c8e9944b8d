// Makes every follow button work, those inserted later too.

import { ApiError, api } from "../site/js/api.js";
import { delegate } from "../site/js/dom.js";
import { gettext, interpolate } from "../site/js/i18n.js";
import { toast } from "../site/js/toast.js";

/**
 * @param {HTMLElement} button
 * @param {boolean} following
 */
function show(button, following) {
  const label = following ? gettext("Unfollow %(name)s") : gettext("Follow %(name)s");
  button.toggleAttribute("data-following", following);
  button.textContent = following ? gettext("Unfollow") : gettext("Follow");
  button.setAttribute("aria-label", interpolate(label, { name: button.dataset.name ?? "" }));
}

delegate("click", "[data-follow]", async (button) => {
  if (button.hasAttribute("aria-busy")) return;
  const { follow: id, name } = button.dataset;
  const action = button.hasAttribute("data-following") ? "unfollow" : "follow";
  button.setAttribute("aria-busy", "true");
  try {
    const { following } = await api(`players/${id}/${action}`, {}, { repeatable: true });
    for (const each of document.querySelectorAll(`[data-follow="${id}"]`))
      show(/** @type {HTMLElement} */ (each), following);
    const news = following
      ? gettext("You follow %(name)s.")
      : gettext("You no longer follow %(name)s.");
    toast(interpolate(news, { name: `\u2068${name}\u2069` }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
  } finally {
    button.removeAttribute("aria-busy");
  }
});
