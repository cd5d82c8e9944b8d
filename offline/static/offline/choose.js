// The page that stands in for any other: what is wrong, and a game of each variant meanwhile.
import { onActions, part, setText } from "../games/dom.js";
import { find } from "../site/js/dom.js";
import { gettext, interpolate, ngettext } from "../site/js/i18n.js";
import { reserves } from "./reserve.js";
import { positionUnderWay } from "./saved_game.js";
import { goBackToSite, isStandIn, showSignal, watchSignal } from "./signal.js";

const HAS_TABLE = /^\/(?:games|race)\//;
/** A refusal comes at once, and the press would seem to have done nothing. */
const SHORTEST_TRY_MS = 400;

const page = find("main", HTMLElement);
const list = find(".offline-variants", HTMLElement);

/** @param {string} variant */
function freshInWords(variant) {
  const count = reserves()[variant]?.fresh.length ?? Number(list.dataset.held);
  if (!count) return gettext("Only deals that you have played");
  return interpolate(ngettext("%(count)s new deal", "%(count)s new deals", count), { count });
}

/** @param {{ cleared: number, size: number }} position */
function progressInWords({ cleared, size }) {
  const text = ngettext(
    "%(cleared)s of %(size)s cleared",
    "%(cleared)s of %(size)s cleared",
    cleared,
  );
  return interpolate(text, { cleared, size });
}

function showVariants() {
  for (const item of list.children) {
    const variant = item.getAttribute("data-variant") ?? "";
    const position = positionUnderWay(variant);
    const progress = position ? progressInWords(position) : freshInWords(variant);
    setText(find("[data-progress]", HTMLElement, item), progress);
    find("[data-begin]", HTMLElement, item).hidden = Boolean(position);
    find("[data-resume]", HTMLElement, item).hidden = !position;
    find("a", HTMLElement, item).classList.toggle("primary", Boolean(position));
  }
}

async function tryAgain() {
  showSignal("unknown");
  await new Promise((resolve) => setTimeout(resolve, SHORTEST_TRY_MS));
  if (await look()) goBackToSite();
}

if (isStandIn) showSignal("off");
part(page, "left-behind").hidden = !HAS_TABLE.test(location.pathname);
const look = watchSignal(showVariants);
onActions(page, { "try-again": tryAgain });
for (const type of ["storage", "pageshow"]) addEventListener(type, showVariants);
showVariants();
