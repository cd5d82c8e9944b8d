import { delegate, find } from "./dom.js";
import { gettext } from "./i18n.js";
import { getPref, setPref } from "./prefs.js";

/** @typedef {Parameters<typeof getPref>[0]} PrefName */

/**
 * Ask before something that cannot be taken back. Focus starts on the safe answer.
 * @param {{title: string, message?: string, confirm?: string, cancel?: string, danger?: boolean}} question
 * @returns {Promise<boolean>}
 */
export function confirmAction({
  title,
  message = "",
  confirm = gettext("Yes"),
  cancel = gettext("Cancel"),
  danger,
}) {
  const dialog = find("#confirm-dialog", HTMLDialogElement);
  if (dialog.open) return Promise.resolve(false);
  find("h2", HTMLElement, dialog).textContent = title;
  find("#confirm-message", HTMLElement, dialog).textContent = message;
  find("[value=no]", HTMLElement, dialog).textContent = cancel;
  const yes = find("[value=yes]", HTMLElement, dialog);
  yes.textContent = confirm;
  yes.className = danger ? "button danger" : "button primary";
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

export function openSettings() {
  const dialog = find("#settings-dialog", HTMLDialogElement);
  for (const input of dialog.querySelectorAll("input")) {
    const name = /** @type {PrefName} */ (input.name);
    const chosen = document.documentElement.dataset[`${name}Choice`] ?? getPref(name);
    input.checked = input.value === chosen;
  }
  dialog.showModal();
}

delegate("click", "[data-open-settings]", openSettings);

delegate("change", "#settings-dialog input", (element) => {
  const { name, value } = /** @type {HTMLInputElement} */ (element);
  setPref(/** @type {PrefName} */ (name), value);
});

delegate("click", "[data-open-dialog]", (opener, event) => {
  event.preventDefault();
  find(`#${opener.dataset.openDialog}`, HTMLDialogElement).showModal();
});

delegate("click", "[data-close-dialog]", (button) => button.closest("dialog")?.close());

delegate("pointerdown", "dialog[data-light-dismiss]", (dialog, event) => {
  const { clientX: x, clientY: y } = /** @type {PointerEvent} */ (event);
  const box = dialog.getBoundingClientRect();
  if (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) return;
  // Closing only on the click keeps that click from landing on what lies behind.
  const close = () => /** @type {HTMLDialogElement} */ (dialog).close();
  dialog.addEventListener("click", (click) => click.target === dialog && close(), { once: true });
});
