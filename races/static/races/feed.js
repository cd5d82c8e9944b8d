// A race's socket: its news, and the server's clock.
import { Link } from "../games/live/link.js";
import { setServerNow } from "../site/js/time.js";
import { applyChanges } from "./changes.js";

/**
 * @typedef {object} Racer
 * @property {number} id
 * @property {string} name
 * @property {boolean} guest
 * @property {boolean} bot A computer rival.
 * @property {boolean} ready
 * @property {boolean} quick
 * @property {boolean} connected
 * @property {boolean} away
 * @property {"active" | "won" | "resigned" | "expired" | null} status
 * @property {number} cleared
 * @property {number} taken
 * @property {number} pass
 * @property {number} move_count
 * @property {number | null} time_ms
 * @property {number | null} rank
 *
 * @typedef {object} Race
 * @property {string} code
 * @property {string} variant
 * @property {boolean} public
 * @property {"lobby" | "countdown" | "running" | "finished"} phase
 * @property {number} limit_s
 * @property {string | null} waits_until
 * @property {string | null} starts_at
 * @property {number | null} host
 * @property {string | null} host_aside
 * @property {string | null} rematch
 * @property {string[]} awaited
 * @property {number} time_decimals
 * @property {Racer[]} racers
 * @property {number | null} me
 * @property {string | null} game
 * @property {boolean} hosting
 *
 * @typedef {object} FeedListener
 * @property {(race: Race) => void} race
 * @property {(isLive: boolean, isBlocked: boolean) => void} [live]
 * @property {() => void} [gone] The room has closed, or this player was signed out.
 */

/** @param {Race} race */
export const ownSeat = (race) => race.racers.find(({ id }) => id === race.me);

/** @param {Racer} racer */
export const canStart = ({ ready, away }) => ready && !away;

export class Feed {
  /** @type {Race | null} */
  #race = null;
  #link;
  #connect;
  #listening = new AbortController();
  #askedAt = 0;
  #quickestMs = Infinity;

  /**
   * @param {string} code @param {FeedListener} listener
   * @param {{ key?: string }} [screen] A big screen gives its key, even an empty one.
   */
  constructor(code, listener, { key } = {}) {
    const options = key === undefined ? "changes" : `changes&key=${encodeURIComponent(key)}`;
    this.#connect = () =>
      new Link(`/ws/races/${code}/?${options}`, {
        message: (message) => {
          if (message.type === "race" || message.type === "changes") {
            /** @type {Race} */
            const race = message.type === "race" ? message : applyChanges(this.#race, message);
            this.#race = race;
            listener.race(race);
          } else if (message.type === "clock") this.#setClock(message.now_ms);
          else if (message.code === "no_race" || message.code === "signed_out") {
            this.#link.close();
            listener.gone?.();
          }
        },
        change: (state) => {
          listener.live?.(state === "open", state === "blocked");
          if (state === "open") this.#wake();
        },
        isRefused: async () => false,
      });
    this.#link = this.#connect();
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), {
      signal,
    });
  }

  /** A socket keeps the identity that it opened with, so a new guest needs a new one. */
  reconnect() {
    this.#link.close();
    this.#link = this.#connect();
  }

  close() {
    this.#listening.abort();
    this.#link.close();
  }

  checkClock() {
    if (this.#askedAt) return;
    if (this.#link.send({ type: "clock" })) this.#askedAt = performance.now();
  }

  /** A phone that slept may have lost its socket, or had its clock set. */
  #wake() {
    this.#askedAt = 0;
    this.#quickestMs = Infinity;
    this.#link.retryNow();
    this.checkClock();
  }

  /** The quickest round trip is the least wrong. @param {number} serverMs */
  #setClock(serverMs) {
    const roundTripMs = performance.now() - this.#askedAt;
    if (this.#askedAt && roundTripMs < this.#quickestMs) {
      this.#quickestMs = roundTripMs;
      setServerNow(serverMs + roundTripMs / 2);
    }
    this.#askedAt = 0;
  }
}
