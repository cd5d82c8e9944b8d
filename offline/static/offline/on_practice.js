// The Practice page's way to the offline games.
import { VARIANTS } from "../games/rules.js";
import { find } from "../site/js/dom.js";
import { positionUnderWay } from "./saved_game.js";

const panel = find("#offline-practice", HTMLElement);
const isUnderWay = Object.keys(VARIANTS).some(positionUnderWay);

for (const line of panel.querySelectorAll("[data-under-way]")) {
  line.toggleAttribute("hidden", line.getAttribute("data-under-way") !== String(isUnderWay));
}
panel.hidden = !isUnderWay;
navigator.serviceWorker?.ready.then(() => panel.removeAttribute("hidden"));
