// The offline table: the variant's unfinished game, or else a new one.
/** @import { Result } from "../games/live/session.js" */
/** @import { SavedGame } from "./saved_game.js" */
import { onActions, part, setText } from "../games/dom.js";
import { LiveGame } from "../games/live/game.js";
import { confirmLeaving, confirmRestart } from "../games/live/questions.js";
import { openResult, showFigures, toggleResult } from "../games/live/result.js";
import { nextDeal, offerChoice } from "../games/next_deal.js";
import { VARIANTS } from "../games/rules.js";
import { onKeys } from "../games/shortcuts.js";
import { toggleSound } from "../games/table/sounds.js";
import { openSettings } from "../site/js/dialogs.js";
import { find } from "../site/js/dom.js";
import { gettext } from "../site/js/i18n.js";
import { LocalSession } from "./local_session.js";
import { medalFor, parInWords } from "./par_words.js";
import { takeDeal } from "./reserve.js";
import { newGame, savedGame, saveGame } from "./saved_game.js";
import { watchSignal } from "./signal.js";

/** @param {string} id */
const dataOf = (id) => JSON.parse(find(`#${id}`, HTMLScriptElement).text);

const page = find(".table-page", HTMLElement);
const names = dataOf("names");
const asked = new URLSearchParams(location.search).get("variant");
const keys = Object.keys(VARIANTS);
const variant = keys.find((key) => key === asked) ?? keys[0];
const earlier = savedGame(variant);
const saved = earlier?.status === "active" ? earlier : dealNext();
let leaving = false;
let wasAway = false;

function dealNext() {
  const first = dataOf("first-deals")[variant];
  const { winnable, difficulty } = nextDeal();
  if (!winnable) return newGame({ deck: shuffled(first[0].deck) });
  const { deal, repeated } = takeDeal(variant, first, difficulty);
  return newGame(deal, repeated);
}

/** @param {string[]} cards */
function shuffled(cards) {
  const left = [...cards];
  return cards.flatMap(() => left.splice(Math.floor(Math.random() * left.length), 1));
}

/** A table plays one game, and this page comes from the device at once. @param {() => SavedGame} make */
function begin(make) {
  if (leaving) return;
  leaving = true;
  saveGame(variant, make());
  location.reload();
}

async function askForNewDeal() {
  const question = {
    title: gettext("New deal?"),
    message: gettext("This game ends unfinished."),
    confirm: gettext("New deal"),
  };
  if (await confirmLeaving(game.session, question)) begin(dealNext);
}

async function askToRestart() {
  if (await confirmRestart(game.session)) begin(() => newGame(saved.deal));
}

/** @param {Result} result */
function showResult(result) {
  if (game.table.position) showFigures(page, result, game.table.position);
  const medal = result.status === "won" && medalFor(saved.deal, result.move_count);
  if (medal) {
    part(page, "against-par").hidden = false;
    part(page, "medal").dataset.rank = String(medal.rank);
    setText(part(page, "medal-name"), medal.name);
    setText(part(page, "over-par"), medal.overPar);
    setText(part(page, "next-medal"), medal.next);
  }
  openResult(page, result);
}

function tellOfRepeat() {
  if (!saved.repeated || saved.moves.length) return;
  const text = gettext("You have played this deal before. New ones arrive when you are online.");
  game.notices.remark(text, { stay: true });
}

const par = parInWords(saved.deal);
const difficulty = names.difficulties[saved.deal.difficulty ?? ""];
setText(part(page, "title"), names.variants[variant]);
setText(part(page, "par"), par && `${par} · `);
setText(part(page, "difficulty"), difficulty ? ` · ${difficulty}` : "");

const game = new LiveGame(
  find(".game", HTMLElement),
  (listener) => new LocalSession(variant, saved, listener),
  { onStart: tellOfRepeat, onResult: showResult, newDeal: () => begin(dealNext) },
);

offerChoice(page.querySelectorAll("input[name=next-deal]"));
onActions(page, {
  "new-deal": askForNewDeal,
  restart: askToRestart,
  mute: toggleSound,
  settings: openSettings,
  keys: () => find("#keys-dialog", HTMLDialogElement).showModal(),
  "give-up": () => game.giveUp(),
  "show-result": () => toggleResult(page, true),
  "hide-result": () => toggleResult(page, false),
});
onKeys({ n: askForNewDeal, r: askToRestart });
watchSignal((isOnline) => {
  if (isOnline && wasAway && game.session.active) {
    game.notices.remark(gettext("You are online again. This game stays on this device."));
  }
  wasAway = !isOnline;
});
