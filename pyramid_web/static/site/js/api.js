import { gettext } from "./i18n.js";
import { fetchRetrying } from "./retrying.js";

const BASE = "/api/v1/";
const TIMEOUT_MS = 30_000;
/** Someone is waiting, so it gives up and says so within a few seconds. */
const TRIES = 4;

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
 * @param {{ repeatable?: boolean }} [options] A write is tried again only if twice does no harm.
 * @returns {Promise<any>}
 */
export async function api(path, body, { repeatable = !body } = {}) {
  try {
    return await send(path, body, repeatable);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "csrf")) throw error;
    // Signing in or out in another tab replaces the token that this page was given.
    csrfToken = (await send("session", undefined, true)).csrf_token;
    return send(path, body, repeatable);
  }
}

/**
 * @param {string} path
 * @param {object | undefined} body
 * @param {boolean} repeatable
 */
async function send(path, body, repeatable) {
  const { ok, status, text } = await fetchRetrying(BASE + path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken },
    body: body ? JSON.stringify(body) : null,
    tries: repeatable ? TRIES : 1,
    timeoutMs: TIMEOUT_MS,
  });
  if (status === 0) {
    throw new ApiError(0, "offline", gettext("The site cannot be reached. Check your connection."));
  }
  const answer = parsed(text);
  if (ok) return answer;
  throw new ApiError(
    status,
    answer?.code ?? "failed",
    answer?.message ?? gettext("Something went wrong on our side. Please try again."),
  );
}

/** Null for what is not JSON, such as a proxy's error page. @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
