// The service worker. It keeps the two offline pages with their files, and nothing else: every other
// page comes from the network, or is stood in for. It is served from the root, to cover the site.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE_PREFIX = "offline-";
/** The server fills in a hash of the pages. */
const CACHE = `${CACHE_PREFIX}__EDITION__`;
const STAND_IN = "/offline/";
const PAGES = [STAND_IN, "/offline/play/"];
const IS_FILE = /^\/(?:static|catalogue)\//;
const NAMED_IN_PAGE = /\s(?:src|href|data-[\w-]+)="([^"]+)"/g;
const NAMED_IN_SHEET = /(?:url\(|@import )"?([^")]+)/g;
const PROMPT_MS = 1000;
const SLOW_MS = 3000;
const SILENT_MS = 4000;
const PATIENT_MS = 60_000;
const GIVE_WAY_MS = 4000;

/** When a page last said that the site does answer, however slowly. */
let heardAt = 0;

worker.addEventListener("install", (event) => {
  event.waitUntil(Promise.all([stayOutOfTheWay(event), fill()]).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", ({ data }) => {
  if (data === "site-answers") heardAt = Date.now();
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== worker.origin) return;
  if (request.mode === "navigate") event.respondWith(pageFor(event, pathname));
  else if (IS_FILE.test(pathname)) {
    event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
  }
});

/** Where the browser can, it does not even wake the worker for these. @param {ExtendableEvent} install */
async function stayOutOfTheWay(install) {
  const conditions = [{ urlPattern: "/api/*", requestMode: "cors" }, { requestMethod: "POST" }];
  const routes = conditions.map((condition) => ({ condition, source: "network" }));
  try {
    await Reflect.get(install, "addRoutes").call(install, routes);
  } catch {
    // The `fetch` listener passes them by instead.
  }
}

async function takeOver() {
  await worker.registration.navigationPreload?.enable();
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} address */
const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

/** All or nothing, and one request at a time, which leaves the link to the player. */
async function fill() {
  /** @type {Map<string, Response>} */
  const found = new Map();
  const pagesSeen = new Set(await openPages());
  /** @param {string} address @param {string} [query] */
  async function gather(address, query = "") {
    if (found.has(address)) return;
    await giveWayToNewPages(pagesSeen);
    const response = await fetch(address + query, { redirect: "error" });
    // After an upgrade, an old address is answered with the new file, but not as one to keep.
    const isLasting = response.headers.get("Cache-Control")?.includes("immutable");
    if (!response.ok || !(isLasting || PAGES.includes(address))) throw new Error(address);
    const named = await filesNamedIn(response.clone());
    for (const file of named) await gather(file);
    found.set(address, response);
  }
  for (const page of [...PAGES].reverse()) await gather(page, location.search);
  const cache = await caches.open(CACHE);
  // Each comes after all that it needs, and the stand-in last.
  for (const [address, response] of found) await cache.put(address, response);
}

const openPages = async () =>
  (await worker.clients.matchAll({ includeUncontrolled: true })).map(({ id }) => id);

/** A page that has just opened may be a table that needs the link for its cards. @param {Set<string>} seen */
async function giveWayToNewPages(seen) {
  const before = seen.size;
  for (const id of await openPages()) seen.add(id);
  if (seen.size > before) await after(GIVE_WAY_MS);
}

/** A module comes bundled with what it imports, so only pages and sheets name files. @param {Response} response */
async function filesNamedIn(response) {
  const type = response.headers.get("Content-Type")?.split(";")[0] ?? "";
  const pattern = { "text/html": NAMED_IN_PAGE, "text/css": NAMED_IN_SHEET }[type];
  const text = await response.text();
  if (!pattern) return [];
  const paths = [...text.matchAll(pattern)].map(([, name]) => new URL(name, response.url).pathname);
  return paths.filter((path) => IS_FILE.test(path));
}

/** @param {FetchEvent} event @param {string} path */
async function pageFor(event, path) {
  const answer = fromNetwork(event);
  event.waitUntil(answer.then(refillIfEmptied).catch(() => {}));
  const own = PAGES.includes(path) && (await kept(path));
  // The server's may be of a newer release or another language, but is not worth a wait.
  if (own) return (await Promise.race([ifWhole(answer), after(PROMPT_MS)])) ?? own;
  const response = await unlessSilent(answer).catch(() => null);
  return response && !isFromGateway(response) ? response : ((await kept(STAND_IN)) ?? answer);
}

/** @param {FetchEvent} event @returns {Promise<Response>} */
async function fromNetwork(event) {
  const response = (await event.preloadResponse) ?? (await fetch(event.request));
  // Firefox gives a failed preload as a response, where the others throw.
  if (response.type === "error") throw new TypeError(event.request.url);
  return response;
}

/** Null unless all of a good page arrives. @param {Promise<Response>} answer */
async function ifWhole(answer) {
  try {
    const response = await answer;
    await response.clone().blob();
    return response.ok ? response : null;
  } catch {
    return null;
  }
}

/** A browser may clear its caches and keep the worker. */
const refillIfEmptied = async () => (await kept(STAND_IN)) || fill();

/** The site's own error pages say more than the stand-in could. @param {Response} response */
const isFromGateway = ({ status, headers }) => status >= 502 && !headers.has("Pyramid-Release");

/**
 * A slow page is waited for as long as the site answers anything at all.
 * @param {Promise<Response>} answer @returns {Promise<Response | null>}
 */
async function unlessSilent(answer) {
  for (;;) {
    const prompt = await Promise.race([answer, after(SLOW_MS)]);
    if (prompt) return prompt;
    if (Date.now() - heardAt < PATIENT_MS) continue;
    const late = await Promise.race([answer, siteAnswers()]);
    if (late !== true) return late || null;
  }
}

function siteAnswers() {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), SILENT_MS);
  return fetch("/release", { signal: asking.signal }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** @param {number} ms @returns {Promise<void>} */
const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
