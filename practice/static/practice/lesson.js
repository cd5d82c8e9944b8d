// One exercise of the lesson, played in the browser alone.
import { findShortage } from "../games/counting.js";
import { onActions, part, setAttribute, setText } from "../games/dom.js";
import { deadEndInWords, shortageInWords } from "../games/live/dead_end_words.js";
import { Position, VARIANTS } from "../games/rules.js";
import { onKeys } from "../games/shortcuts.js";
import { Keys } from "../games/table/keys.js";
import { Picker } from "../games/table/picker.js";
import { listenToPointer } from "../games/table/pointer.js";
import { playMoveSound, playSound, prepareSounds, toggleSound } from "../games/table/sounds.js";
import { Table } from "../games/table/table.js";
import { freeCardsInWords, outcomeInWords, pyramidInWords } from "../games/table/words.js";
import { find } from "../site/js/dom.js";

const page = find(".table-page", HTMLElement);
const { variant, deck, talon, drawn, pass, taken } = JSON.parse(
  find("#exercise", HTMLScriptElement).text,
);
const start = new Position(VARIANTS[variant], deck, talon, drawn, pass, taken);
let position = start;

/** @param {string} text */
const announce = (text) => setText(part(page, "announcer"), text);

const table = new Table(part(page, "table"), { interactive: true });
const picker = new Picker(table, {
  move(move) {
    const after = position.after(move);
    if (!after) return;
    announce(outcomeInWords(position, move, after));
    playMoveSound(move, after);
    show(after);
  },
  mark(text) {
    playSound("mark");
    announce(text);
  },
  refuse(text) {
    playSound("refuse");
    announce(text);
    setText(part(page, "remark"), text);
  },
});
const keys = new Keys(table, picker, announce);

/** @param {Position} next */
function show(next) {
  position = next;
  keys.keepingFocus(() => table.show(position));
  const shortage = findShortage(position);
  table.cards.flag("short", shortage?.places ?? []);
  table.cards.flag("useless", shortage?.useless ?? []);
  const status = position.won ? "won" : shortage || position.deadEnd ? "lost" : "active";
  const loss = shortage ? shortageInWords(position, shortage) : deadEndInWords(position);
  setText(part(page, "loss"), status === "lost" ? loss : "");
  setText(part(page, "remark"), "");
  setAttribute(table.element, "data-status", status);
  picker.enabled = status === "active";
  for (const panel of page.querySelectorAll("[data-when]")) {
    setAttribute(panel, "inert", panel.getAttribute("data-when") !== status);
  }
  if (status !== "active") find(`[data-when="${status}"] .button`, HTMLElement, page).focus();
}

function begin() {
  show(start);
  table.element.focus({ preventScroll: true });
  announce(freeCardsInWords(start));
}

listenToPointer(table, picker);
onActions(page, { again: begin, mute: toggleSound });
onKeys({
  x: begin,
  m: toggleSound,
  f: () => announce(freeCardsInWords(position)),
  p: () => announce(pyramidInWords(position)),
});
prepareSounds();
begin();
