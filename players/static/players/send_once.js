// Checking a password takes long enough for a second tap. The browser would then drop the first
// answer, and with it the new session's cookie.

import { delegate } from "../site/js/dom.js";

delegate("submit", "main form[method=post]", (form, event) => {
  if (form.hasAttribute("aria-busy")) event.preventDefault();
  form.setAttribute("aria-busy", "true");
});
