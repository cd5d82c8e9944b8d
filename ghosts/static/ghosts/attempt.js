// An attempt at a challenge: the table, with the player's progress beside the ghost's.
/** @import { Result } from "../games/live/session.js" */
/** @import { Sighting } from "./trail.js" */
import { onActions, part, setText } from "../games/dom.js";
import { mountGame } from "../games/live/game.js";
import { openResult, toggleResult } from "../games/live/result.js";
import { Rival } from "../games/rival/rival.js";
import { triangle, VARIANTS } from "../games/rules.js";
import { toggleSound } from "../games/table/sounds.js";
import { openSettings } from "../site/js/dialogs.js";
import { find } from "../site/js/dom.js";
import { gettext, interpolate, ngettext, pgettext } from "../site/js/i18n.js";
import { fetchFragment } from "../site/js/retrying.js";
import { formatDuration } from "../site/js/time.js";
import { Trail } from "./trail.js";

const page = find(".ghost-page", HTMLElement);
const { game: gameId = "", trail: trailAddress = "", outcome = "" } = page.dataset;
const YOU = gettext("You");
const GHOST = pgettext("rival", "Ghost");
const variant = VARIANTS[page.dataset.variant ?? ""];
const size = triangle(variant.rows);
const you = new Rival(part(page, "you"), variant);
const ghost = new Rival(part(page, "ghost"), variant);
const cleared = { you: 0, ghost: 0 };
let halfwaySaid = false;

function showLead() {
  const lead = cleared.you - cleared.ghost;
  const badge = part(page, "lead");
  const count = Math.abs(lead);
  const gap =
    lead > 0
      ? ngettext("%(count)s ahead", "%(count)s ahead", count)
      : ngettext("%(count)s behind", "%(count)s behind", count);
  setText(badge, lead ? interpolate(gap, { count }) : pgettext("with the ghost", "level"));
  badge.classList.toggle("success", lead > 0);
  badge.classList.toggle("error", lead < 0);
}

/** @param {Result} [result] */
function showYou(result) {
  const { position } = game.table;
  const places = position?.taken.filter((index) => index < size) ?? [];
  const taken = places.reduce((mask, place) => mask + 2 ** place, 0);
  cleared.you = places.length;
  you.show({ name: YOU, taken, pass: position?.pass ?? 1, ...result });
  showLead();
}

/** @param {Sighting} sighting */
function showGhost(sighting) {
  cleared.ghost = sighting.taken.toString(2).replaceAll("0", "").length;
  ghost.show({ name: GHOST, ...sighting });
  showLead();
  const count = cleared.ghost;
  if (sighting.time_ms !== null) {
    const time = formatDuration(sighting.time_ms);
    game.announce(
      interpolate(gettext("The ghost has cleared the pyramid, in %(time)s."), { time }),
    );
  } else if (sighting.status === "won") {
    game.announce(gettext("The ghost has cleared the pyramid."));
  } else if (sighting.status !== "active") {
    const sentence = ngettext(
      "The ghost has stopped, with %(count)s of %(size)s card cleared.",
      "The ghost has stopped, with %(count)s of %(size)s cards cleared.",
      size,
    );
    game.announce(interpolate(sentence, { count, size }));
  } else if (!halfwaySaid && count >= size / 2) {
    halfwaySaid = true;
    const sentence = ngettext(
      "The ghost has cleared %(count)s card, and you %(yours)s.",
      "The ghost has cleared %(count)s cards, and you %(yours)s.",
      count,
    );
    game.announce(interpolate(sentence, { count, yours: cleared.you }));
  }
}

/** @param {Result} result */
async function finish(result) {
  trail.stop();
  showYou(result);
  part(page, "lead").style.visibility = "hidden";
  openResult(page, result);
  const title = part(page, "result-title");
  const words = await fetchFragment(outcome, { sayAfter: title });
  if (!words) return;
  title.replaceChildren(words);
  game.announce(title.textContent);
}

const trail = new Trail(trailAddress, showGhost);
const game = mountGame(find(".game", HTMLElement), gameId, {
  onStart: () => trail.follow(),
  onProgress: () => showYou(),
  onResult: finish,
});
showYou();
ghost.show({ name: GHOST, taken: 0, pass: 1 });
onActions(page, {
  mute: toggleSound,
  settings: openSettings,
  keys: () => find("#keys-dialog", HTMLDialogElement).showModal(),
  "show-result": () => toggleResult(page, true),
  "hide-result": () => toggleResult(page, false),
});
