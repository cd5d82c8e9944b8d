// The game page: a live table, with the ways on to the next game.
/** @import { LiveGame } from "./live/game.js" */
import { ApiError, api } from "../site/js/api.js";
import { openSettings } from "../site/js/dialogs.js";
import { find } from "../site/js/dom.js";
import { gettext } from "../site/js/i18n.js";
import { ifStaying } from "../site/js/leaving.js";
import { fetchFragment } from "../site/js/retrying.js";
import { toast } from "../site/js/toast.js";
import { append, onActions, part } from "./dom.js";
import { mountGame } from "./live/game.js";
import { offersOf } from "./live/offers.js";
import { confirmLeaving, confirmRestart } from "./live/questions.js";
import { showResult, showSummary, toggleResult } from "./live/result.js";
import { nextDeal, offerChoice } from "./next_deal.js";
import { onKeys } from "./shortcuts.js";
import { toggleSound } from "./table/sounds.js";

/** A new deal's par is worked out while it is played. These are the waits between looks. */
const PAR_WAITS_MS = [1500, 3000, 6000, 15_000, 30_000];

const page = find(".table-page", HTMLElement);
const root = find(".game", HTMLElement);
const { variant, gamesAt } = page.dataset;
/** The request that deals these cards again. @type {object} */
const again = JSON.parse(find("#again", HTMLScriptElement).text);
/** @type {LiveGame | null} */
let game = null;
let leaving = false;
let busy = false;
// Back can bring the page out of the cache as it was left, perhaps short of its result.
addEventListener("pageshow", ({ persisted }) => persisted && leaving && location.reload());

/** Begin another game, and go to it. @param {object} wanted @param {() => void} [beforeLeaving] */
async function begin(wanted, beforeLeaving) {
  if (busy) return;
  busy = leaving = true;
  try {
    const { id } = await api("games", { variant, ...wanted });
    beforeLeaving?.();
    location.assign(`${gamesAt}${id}/`);
    ifStaying(() => {
      busy = false;
    });
  } catch (error) {
    busy = leaving = false;
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
  }
}

function newDeal() {
  begin({ mode: "practice", ...nextDeal() });
}

/** The button loses nothing, so only N asks: it lies beside the keys of ranks. */
async function askForNewDeal() {
  const question = {
    title: gettext("New deal?"),
    message: gettext("You can come back to this game from the Practice page."),
    confirm: gettext("New deal"),
  };
  if (await confirmLeaving(game?.session, question)) newDeal();
}

async function askToRestart() {
  if (await confirmRestart(game?.session)) begin(again, () => game?.session.ask("resign"));
}

/** @param {string} gameId */
async function refreshFacts(gameId) {
  const facts = await fetchFragment(`/games/${gameId}/facts/`);
  if (facts) part(page, "facts").replaceWith(facts);
}

/** @param {string} gameId */
async function awaitPar(gameId) {
  for (const wait of PAR_WAITS_MS) {
    if (!part(page, "facts").hasAttribute("data-unsolved")) return;
    await new Promise((resolve) => setTimeout(resolve, wait));
    if (game?.session.link.state === "open") await refreshFacts(gameId);
    if (game?.session.result && !part(page, "facts").hasAttribute("data-unsolved")) {
      await showSummary(page, gameId);
    }
  }
}

/** @param {string} gameId */
function play(gameId) {
  page.dataset.game = gameId;
  game = mountGame(root, gameId, {
    onStart: () => awaitPar(gameId),
    onHint: () => refreshFacts(gameId),
    newDeal,
    openReview:
      "reviewable" in page.dataset ? () => location.assign(`/games/${gameId}/review/`) : undefined,
    onResult: (result) => {
      const position = game?.table.position;
      if (!position || leaving) return;
      showResult(page, gameId, result, position);
      refreshFacts(gameId);
    },
  });
}

async function playLinkedDeal() {
  const waiting = part(page, "waiting");
  waiting.textContent = gettext("Dealing…");
  try {
    const { id } = await api("games", { ...again, resume: true }, { repeatable: true });
    // From here on, a reload and Back lead to this game, and only the link itself deals anew.
    history.replaceState(null, "", `/games/${id}/`);
    play(id);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    waiting.textContent = error.message;
    const again = append("button", "button primary", waiting);
    again.textContent = gettext("Try again");
    again.addEventListener("click", playLinkedDeal);
  }
}

offerChoice(page.querySelectorAll("input[name=next-deal]"));
onActions(page, {
  "new-deal": newDeal,
  restart: askToRestart,
  mute: toggleSound,
  settings: openSettings,
  keys: () => find("#keys-dialog", HTMLDialogElement).showModal(),
  "give-up": () => game?.giveUp(),
  "show-result": () => toggleResult(page, true),
  "hide-result": () => toggleResult(page, false),
});
if (offersOf(root).new_deal) onKeys({ n: askForNewDeal, r: askToRestart });

if (page.dataset.game) play(page.dataset.game);
else playLinkedDeal();
