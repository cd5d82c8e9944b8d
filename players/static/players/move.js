// A link holds its code in the fragment, which no server sees. Sending it only shows whose it is.

import { find } from "../site/js/dom.js";

function takeCodeFromLink() {
  const code = location.hash.slice(1);
  if (!/^[0-9A-Z]{5}(-[0-9A-Z]{5})+$/i.test(code)) return;
  history.replaceState(null, "", location.pathname + location.search);
  find("#code", HTMLInputElement).value = code;
  find("#enter-code", HTMLFormElement).submit();
}

addEventListener("hashchange", takeCodeFromLink);
takeCodeFromLink();
