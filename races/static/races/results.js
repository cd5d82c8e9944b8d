// The results page listens for someone calling a rematch.

import { part, setText } from "../games/dom.js";
import { find } from "../site/js/dom.js";
import { gettext } from "../site/js/i18n.js";
import { Feed } from "./feed.js";

const outcome = find(".race-outcome", HTMLElement);
const nextRace = outcome.querySelector("a[data-part=next-race]");

new Feed(outcome.dataset.code ?? "", {
  race({ rematch }) {
    setText(part(outcome, "rematch-news"), rematch ? gettext("A rematch has been called.") : "");
    if (!nextRace) return;
    nextRace.setAttribute("href", rematch ? `/race/${rematch}/` : "/races/");
    setText(
      find("span", HTMLElement, nextRace),
      rematch ? gettext("Go to the rematch") : gettext("Find a race"),
    );
  },
});
