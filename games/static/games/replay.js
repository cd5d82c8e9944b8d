// The replay page.
import { find } from "../site/js/dom.js";
import { mountReplay } from "./replay/viewer.js";

const record = JSON.parse(find("#record", HTMLScriptElement).text);
mountReplay(find(".replay", HTMLElement), record);
