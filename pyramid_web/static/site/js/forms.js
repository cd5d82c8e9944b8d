// Forms that are sent to the API (data-api), and one press at a time for those that are posted.

import { ApiError, api } from "./api.js";
import { delegate } from "./dom.js";
import { ifStaying } from "./leaving.js";
import { toast } from "./toast.js";

/**
 * The fields as a JSON object. A name that ends in ":json" holds a number or a boolean.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
function bodyOf(form, submitter) {
  const data = new FormData(form);
  if (submitter instanceof HTMLButtonElement && submitter.name) {
    data.append(submitter.name, submitter.value);
  }
  const fields = [...data].map(([name, value]) =>
    name.endsWith(":json") ? [name.replace(":json", ""), JSON.parse(String(value))] : [name, value],
  );
  return Object.fromEntries(fields);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function sendToApi(form, submitter) {
  if (form.hasAttribute("aria-busy")) return;
  const errorBox = form.querySelector("[data-error]");
  errorBox?.replaceChildren();
  form.setAttribute("aria-busy", "true");
  try {
    const answer = await api(form.dataset.api ?? "", bodyOf(form, submitter));
    const next = form.dataset.go?.replace(/\{(\w+)\}/g, (_, key) =>
      encodeURIComponent(answer[key]),
    );
    if (next) {
      location.assign(next);
      return ifStaying(() => form.removeAttribute("aria-busy"));
    }
    form.dispatchEvent(new CustomEvent("api-done", { bubbles: true, detail: answer }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (errorBox) errorBox.textContent = error.message;
    else toast(error.message);
  }
  form.removeAttribute("aria-busy");
}

delegate("submit", "form[data-api]", (form, event) => {
  event.preventDefault();
  sendToApi(/** @type {HTMLFormElement} */ (form), /** @type {SubmitEvent} */ (event).submitter);
});

// Checking a password takes long enough for a second tap. The browser would then drop the first
// answer, and with it the new session's cookie.
delegate("submit", "form[method=post]", (form, event) => {
  if (form.hasAttribute("aria-busy")) event.preventDefault();
  if (event.defaultPrevented) return;
  form.setAttribute("aria-busy", "true");
  ifStaying(() => form.removeAttribute("aria-busy"));
});
