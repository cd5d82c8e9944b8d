// The player's remembered choices. boot.js lists their values and keeps them on <html>.

/** @typedef {"theme" | "contrast" | "print" | "deck" | "hand" | "values" | "sound" | "tracker" | "warnings"} PrefName */

const root = document.documentElement;

/** @param {PrefName} name */
export function getPref(name) {
  return root.dataset[name] ?? "";
}

/**
 * @param {PrefName} name
 * @param {string} value
 */
export function setPref(name, value) {
  dispatchEvent(new CustomEvent("pyramid:choose", { detail: { name, value } }));
}

/**
 * Call `listener` after each change, whether made here, in another tab or by the system.
 * @param {PrefName} name
 * @param {(value: string) => void} listener
 * @returns {() => void} stops watching
 */
export function watchPref(name, listener) {
  const observer = new MutationObserver(() => listener(getPref(name)));
  observer.observe(root, { attributeFilter: [`data-${name}`] });
  return () => observer.disconnect();
}
