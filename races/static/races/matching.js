// A Quick racer's page goes on looking for a rival while it waits.
/** @import { Race } from "./feed.js" */

import { nextDeal } from "../games/next_deal.js";
import { ApiError, api } from "../site/js/api.js";
import { toast } from "../site/js/toast.js";
import { canStart, ownSeat } from "./feed.js";

const LOOK_ELSEWHERE_EVERY_MS = 3000;

/** @param {Race} race */
export function isWaitingAlone(race) {
  const me = ownSeat(race);
  const hasRival = race.racers.some((racer) => racer !== me && !racer.bot && canStart(racer));
  return race.phase === "lobby" && Boolean(me?.quick && me.ready) && !hasRival;
}

/** Asks one thing at a time, since each answer may take the seat away. */
export class Search {
  /** Whether the page is moving to another room, once the request that may move it is answered. */
  moving = Promise.resolve(false);
  #current;

  /** @param {() => Race | null} current The room as it is now, or null for a pause. */
  constructor(current) {
    this.#current = current;
    setTimeout(() => this.#lookElsewhere(), LOOK_ELSEWHERE_EVERY_MS);
  }

  /** Stop waiting, and race a computer near this player's pace. @param {Race} race */
  raceAComputer(race) {
    this.#ask(race, "match-bot", toast);
  }

  async #lookElsewhere() {
    const race = this.#current();
    if (race && isWaitingAlone(race)) this.#ask(race, "match");
    if (!(await this.moving)) setTimeout(() => this.#lookElsewhere(), LOOK_ELSEWHERE_EVERY_MS);
  }

  /** @param {Race} race @param {string} action @param {(message: string) => void} [onRefused] */
  #ask(race, action, onRefused) {
    const route = `races/${race.code}/${action}`;
    this.moving = this.moving.then((hasLeft) => hasLeft || follow(race, route, {}, onRefused));
  }
}

/** Go to a practice table, which keeps the seat. @param {Race} race */
export async function practiseMeanwhile({ code, variant }) {
  try {
    const { id } = await api("games", { mode: "practice", variant, ...nextDeal() });
    location.assign(`/race/${code}/practice/${id}/`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
  }
}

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
