// The keyboard's shortcuts, and keeping the focus where they work.
import { keyName } from "./key_names.js";

const FIELDS = "input:not([type=radio], [type=range]), textarea, select, [contenteditable]";

/** The key's name, or "" if the press is not free to be a shortcut. @param {KeyboardEvent} event */
export function shortcutOf(event) {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return "";
  if (event.target instanceof Element && event.target.matches(FIELDS)) return "";
  // Some layouts type ? with AltGr, which Windows reports as Ctrl and Alt.
  if (event.getModifierState("AltGraph")) return event.key === "?" ? "?" : "";
  return event.ctrlKey || event.metaKey || event.altKey ? "" : keyName(event);
}

/** Run an action on its key, named as by `keyName`. @param {Record<string, () => void>} actions */
export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[shortcutOf(event)];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
}

/**
 * A control that is clicked hands the focus to the table, or Space would press it again. So a
 * dialog that it opens gives the focus back to the table too. A control reached by Tab keeps it.
 * @param {HTMLElement} table @param {Element} area @param {() => boolean} [isWanted]
 */
export function returnFocusTo(table, area, isWanted = () => true) {
  let byPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (byPointer = type === "pointerdown"), { capture: true });
  }
  area.addEventListener("focusin", ({ target }) => {
    if (!byPointer || !(target instanceof Element) || table.contains(target)) return;
    if (target.closest(`dialog, input[type=range], ${FIELDS}`) || !isWanted()) return;
    table.focus({ preventScroll: true });
  });
}
