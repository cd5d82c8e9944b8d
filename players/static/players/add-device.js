// Takes a code off the screen once it is used or has run out, and says which.

import { ApiError, api } from "../site/js/api.js";
import { delegate, find } from "../site/js/dom.js";
import { gettext, interpolate } from "../site/js/i18n.js";

const POLL_MS = 3000;

const offer = find("#offer", HTMLElement);
const known = (offer.dataset.known ?? "").split(" ");

/** @param {string} outcome */
function end(outcome) {
  if (!offer.isConnected) return;
  offer.remove();
  find("#another", HTMLElement).hidden = false;
  const said = find("#outcome", HTMLElement);
  said.textContent = outcome;
  said.focus();
}

async function lookForNewDevice() {
  try {
    /** @type {{rows: {id: string, name: string, code_kind: string | null}[]}} */
    const { rows } = await api("session/devices");
    const added = rows.find((row) => row.code_kind === "transfer" && !known.includes(row.id));
    if (!added) return;
    const device = added.name || gettext("Unknown browser");
    end(interpolate(gettext("Done. You are signed in there too: %(device)s"), { device }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}

async function watch() {
  if (!document.hidden) await lookForNewDevice();
  if (offer.isConnected) setTimeout(watch, POLL_MS);
}

delegate("countdown-end", "#offer", async () => {
  await lookForNewDevice();
  end(gettext("That code has run out."));
});
setTimeout(watch, POLL_MS);
