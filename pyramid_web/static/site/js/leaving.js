// A control that loads another page ignores presses meanwhile, so that a double tap acts once.
// But the player may stay: by the browser's Stop, or by Back to this page as it was left.

/** Only the Navigation API reports a Stop. Without it, a press this late is taken as meant. */
const DOUBLE_TAP_MS = 4000;

/**
 * Call as the next page begins to load.
 * @param {() => void} enable runs once, if this page turns out to be still in use
 */
export function ifStaying(enable) {
  const waiting = new AbortController();
  const options = { signal: waiting.signal };
  const timer = setTimeout(stay, DOUBLE_TAP_MS);
  function stay() {
    clearTimeout(timer);
    waiting.abort();
    enable();
  }
  addEventListener("pageshow", stay, options);
  Reflect.get(window, "navigation")?.addEventListener("navigateerror", stay, options);
}
