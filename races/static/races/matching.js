// A Quick racer's page goes on looking for a rival while it waits.
/** @import { Race } from "./feed.js" */

import { ApiError, api } from "../site/js/api.js";
import { toast } from "../site/js/toast.js";
import { canStart, ownSeat } from "./feed.js";

/** @param {Race} race */
export function isWaitingAlone(race) {
  const me = ownSeat(race);
  const hasRival = race.racers.some((racer) => racer !== me && !racer.bot && canStart(racer));
  return race.phase === "lobby" && Boolean(me?.quick && me.ready) && !hasRival;
}

/** Move to a room that has a ready rival, if there is one. @param {Race} race */
export const lookElsewhere = (race) => follow(race, `races/${race.code}/match`, {});

/** Stop waiting, and race a computer near this player's pace. @param {Race} race */
export const raceAComputer = (race) => follow(race, `races/${race.code}/match-bot`, {}, toast);

/** For a seat that was lost with the connection. @param {Race} race */
export const queueAgain = (race) => follow(race, "races/quick", { variant: race.variant });

/**
 * @param {Race} race @param {string} route @param {object} body
 * @param {(message: string) => void} [onRefused]
 * @returns {Promise<boolean>} Whether the page is leaving for another room.
 */
async function follow(race, route, body, onRefused) {
  try {
    const { code } = await api(route, { ...body, watching: true });
    if (code !== race.code) location.replace(`/race/${code}/`);
    return code !== race.code;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    onRefused?.(error.message);
    return false;
  }
}
