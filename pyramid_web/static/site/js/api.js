import { gettext } from "./i18n.js";

const BASE = "/api/v1/";
const TIMEOUT_MS = 30_000;

let csrfToken = document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";

/** A refusal or a failure, with a message fit to show. `status` is 0 if no answer came. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} code
   * @param {string} message
   */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/**
 * Call the JSON API: a GET, or a POST if there is a body.
 * @param {string} path under /api/v1/, such as "games"
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(path, body) {
  try {
    return await send(path, body);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "csrf")) throw error;
    // Signing in or out in another tab replaces the token that this page was given.
    csrfToken = (await send("session")).csrf_token;
    return send(path, body);
  }
}

/**
 * @param {string} path
 * @param {object} [body]
 */
async function send(path, body) {
  const response = await fetch(BASE + path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken },
    body: body ? JSON.stringify(body) : null,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new ApiError(0, "offline", gettext("The site cannot be reached. Check your connection."));
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw new ApiError(
    response.status,
    answer?.code ?? "failed",
    answer?.message ?? gettext("Something went wrong on our side. Please try again."),
  );
}
