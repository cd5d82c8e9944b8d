// The game page: a live table, with the ways on to the next game.
/** @import { LiveGame } from "./live/game.js" */
import { ApiError, api } from "../site/js/api.js";
import { confirmAction, openSettings } from "../site/js/dialogs.js";
import { find } from "../site/js/dom.js";
import { gettext } from "../site/js/i18n.js";
import { toast } from "../site/js/toast.js";
import { append, onActions, onKeys, part, recall, remember } from "./dom.js";
import { mountGame } from "./live/game.js";
import { offersOf } from "./live/offers.js";
import { fetchFragment, showResult, showSummary, toggleResult } from "./live/result.js";
import { toggleSound } from "./table/sounds.js";

/** A new deal's par is worked out while it is played. These are the waits between looks. */
const PAR_WAITS_MS = [1500, 3000, 6000, 15_000, 30_000];

const page = find(".table-page", HTMLElement);
const root = find(".game", HTMLElement);
const { variant } = page.dataset;
/** The request that deals these cards again. @type {object} */
const again = JSON.parse(find("#again", HTMLScriptElement).text);
/** @type {LiveGame | null} */
let game = null;
let leaving = false;
// Back can bring the page out of the cache as it was left.
addEventListener("pageshow", () => {
  leaving = false;
});

/** Begin another game, and go to it. @param {object} wanted @param {() => void} [beforeLeaving] */
async function begin(wanted, beforeLeaving) {
  if (leaving) return;
  leaving = true;
  try {
    const { id } = await api("games", { variant, ...wanted });
    beforeLeaving?.();
    location.assign(`/games/${id}/`);
  } catch (error) {
    leaving = false;
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
  }
}

const wantsWinnable = () => recall("next-deal") !== "random";

function newDeal() {
  const chosen = page.querySelector("[name=next-deal]:checked")?.getAttribute("value");
  begin({ mode: "practice", winnable: chosen ? chosen === "winnable" : wantsWinnable() });
}

function restart() {
  begin(again, () => game?.session.ask("resign"));
}

/**
 * N and R lie beside the keys of ranks, so in mid-game they ask first.
 * @param {Parameters<typeof confirmAction>[0]} question @param {() => void} action
 */
async function unlessSlip(question, action) {
  const { active, playthrough } = game?.session ?? {};
  const midGame = active && playthrough && !playthrough.atDeal && !playthrough.position.stuck;
  if (!midGame || (await confirmAction({ ...question, cancel: gettext("Play on") }))) action();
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
    onResult: (result) => {
      const position = game?.table.position;
      page.querySelector("[data-part=menu-resign]")?.remove();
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
    play((await api("games", { ...again, resume: true })).id);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    waiting.textContent = error.message;
    const again = append("button", "button primary", waiting);
    again.textContent = gettext("Try again");
    again.addEventListener("click", playLinkedDeal);
  }
}

for (const choice of page.querySelectorAll("input[name=next-deal]")) {
  if (!(choice instanceof HTMLInputElement)) continue;
  choice.checked = (choice.value === "winnable") === wantsWinnable();
  choice.addEventListener("change", () => remember("next-deal", choice.value));
}
onActions(page, {
  "new-deal": newDeal,
  restart,
  mute: toggleSound,
  settings: openSettings,
  keys: () => find("#keys-dialog", HTMLDialogElement).showModal(),
  "give-up": () => game?.giveUp(),
  "show-result": () => toggleResult(page, true),
  "hide-result": () => toggleResult(page, false),
});
if (offersOf(root).new_deal) {
  onKeys({
    n: () =>
      unlessSlip(
        {
          title: gettext("New deal?"),
          message: gettext("You can come back to this game from the Practice page."),
          confirm: gettext("New deal"),
        },
        newDeal,
      ),
    r: () =>
      unlessSlip(
        {
          title: gettext("Restart?"),
          message: gettext("This game ends, and the same cards are dealt again."),
          confirm: gettext("Restart"),
        },
        restart,
      ),
  });
}

if (page.dataset.game) play(page.dataset.game);
else playLinkedDeal();
