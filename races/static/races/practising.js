// A Quick racer's practice table. It keeps their seat, and leads back once there is a race to run.
/** @import { Race } from "./feed.js" */
import { find } from "../site/js/dom.js";
import { Feed } from "./feed.js";
import { isWaitingAlone, Search } from "./matching.js";

const code = JSON.parse(find("#race-code", HTMLScriptElement).text);
/** The last news, for as long as the connection that brought it lasts. @type {Race | null} */
let race = null;
const search = new Search(() => race);

async function returnToRoom() {
  if (await search.moving) return;
  feed.close();
  location.replace(`/race/${code}/`);
}

const feed = new Feed(code, {
  race(news) {
    race = news;
    if (!isWaitingAlone(news)) returnToRoom();
  },
  live(isLive) {
    if (!isLive) race = null;
  },
  gone: returnToRoom,
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("pagehide", () => feed.close());
