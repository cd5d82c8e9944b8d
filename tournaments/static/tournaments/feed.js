// A tournament's socket: its news, and the server's clock.
import { Link } from "../games/live/link.js";
import { setServerNow } from "../site/js/time.js";

/**
 * @typedef {object} Standing
 * @property {number} id
 * @property {number} rank
 * @property {string} name
 * @property {number} points
 * @property {number} clears
 * @property {number} time_ms
 * @property {number | null} rank_before
 * @property {number | null} round_points
 * @property {boolean} withdrawn
 *
 * @typedef {object} Tournament
 * @property {string} code
 * @property {string} name
 * @property {boolean} public
 * @property {boolean} club_only
 * @property {string | null} organiser
 * @property {string} variant
 * @property {string | null} difficulty
 * @property {number} rounds
 * @property {number} limit_s
 * @property {number | null} break_s
 * @property {string} plan
 * @property {string | null} starts_at
 * @property {"lobby" | "countdown" | "running" | "break" | "finished"} phase
 * @property {number} round
 * @property {string | null} race
 * @property {string | null} round_starts_at
 * @property {string | null} round_ends_at
 * @property {boolean} cut_short
 * @property {string | null} next_round_at
 * @property {boolean} unattended
 * @property {string | null} again
 * @property {string[]} entrants
 * @property {Standing[]} standings
 * @property {number | null} me
 * @property {boolean} entered
 * @property {boolean} removed
 * @property {boolean} organising
 * @property {string | null} game
 *
 * @typedef {object} TournamentListener
 * @property {(tournament: Tournament) => void} tournament
 * @property {(isLive: boolean, isBlocked: boolean) => void} [live]
 * @property {(isSignedOut: boolean) => void} [gone] If not signed out, it is no more for this viewer.
 */

export class TournamentFeed {
  #link;
  #connect;
  #askedAt = 0;

  /** @param {string} code @param {TournamentListener} listener @param {string} [key] A big screen's. */
  constructor(code, listener, key = "") {
    const query = key && `?key=${encodeURIComponent(key)}`;
    this.#connect = () =>
      new Link(`/ws/tournaments/${code}/${query}`, {
        message: (message) => {
          if (message.type === "tournament") listener.tournament(message);
          else if (message.type === "clock") {
            setServerNow(message.now_ms + (performance.now() - this.#askedAt) / 2);
          } else if (message.code === "no_tournament" || message.code === "signed_out") {
            this.#link.close();
            listener.gone?.(message.code === "signed_out");
          }
        },
        change: (state) => {
          listener.live?.(state === "open", state === "blocked");
          if (state === "open") this.#wake();
        },
        isRefused: async () => false,
      });
    this.#link = this.#connect();
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** A socket keeps the identity that it opened with, so a new guest needs a new one. */
  reconnect() {
    this.#link.close();
    this.#link = this.#connect();
  }

  close() {
    this.#link.close();
  }

  /** A phone that slept may have lost its socket, or had its clock set. */
  #wake() {
    this.#link.retryNow();
    this.#askedAt = performance.now();
    this.#link.send({ type: "clock" });
  }
}
