// Nobody waits for a computer: once the people have finished, its game is worked out at once.
/** @import { Race } from "./feed.js" */

import { ApiError, api } from "../site/js/api.js";

let hasAsked = false;

/** @param {Race} race */
function onlyComputersPlay({ racers }) {
  const playing = racers.filter(({ status }) => status === "active");
  return playing.length > 0 && playing.every(({ bot }) => bot);
}

/** @param {Race} race */
export async function hurryComputers(race) {
  if (hasAsked || !(race.me || race.hosting) || !onlyComputersPlay(race)) return;
  // A host who seats only computers has come to watch them.
  if (race.racers.every(({ bot }) => bot)) return;
  hasAsked = true;
  try {
    await api(`races/${race.code}/hurry`, {});
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    hasAsked = false; // Their next move brings news, and another try.
  }
}
