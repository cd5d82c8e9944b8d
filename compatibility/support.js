// Which of the browsers in .browserslistrc lack a feature, by MDN's data.
import { createRequire } from "node:module";
import browserslist from "browserslist";

/**
 * @typedef {string} Feature A path in MDN's data, such as "api.AbortSignal.timeout_static".
 * @typedef {Record<string, number>} Versions By MDN's name for the browser.
 * @typedef {{ line: number, message: string }} Fault
 */

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Browserslist knows only the newest Chrome and Firefox for Android, so the desktop's stand in. */
const MDN_NAMES = {
  ios_saf: ["safari_ios"],
  safari: ["safari"],
  chrome: ["chrome", "chrome_android"],
  firefox: ["firefox", "firefox_android"],
  samsung: ["samsunginternet_android"],
};

/** @type {Versions} */
export const OLDEST = {};
for (const entry of browserslist(undefined, { path: new URL(".", import.meta.url).pathname })) {
  const [browser, version] = entry.split(" ");
  for (const name of MDN_NAMES[browser]) {
    OLDEST[name] = Math.min(OLDEST[name] ?? Infinity, Number.parseFloat(version));
  }
}

/** @param {Feature} feature */
const entryOf = (feature) =>
  feature.split(".").reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : null), mdn);

/** @param {Feature} feature */
export const isKnown = (feature) => Boolean(entryOf(feature)?.__compat);

/** @param {Feature} feature @returns {Feature[]} */
export const partsOf = (feature) =>
  Object.keys(entryOf(feature) ?? {})
    .filter((key) => key !== "__compat")
    .map((key) => `${feature}.${key}`);

/**
 * The version from which a browser has a feature, or Infinity.
 * @param {Feature} feature @param {string} browser
 * @param {{ prefix?: string, inPart?: boolean }} [allowing]
 */
export function since(feature, browser, { prefix, inPart } = {}) {
  const versions = [entryOf(feature).__compat.support[browser] ?? []]
    .flat()
    .filter((each) => !each.flags && !each.alternative_name)
    .filter((each) => !each.prefix || each.prefix === prefix)
    .filter((each) => (each.partial_implementation ? inPart : !each.version_removed))
    .map((each) => Number.parseFloat(String(each.version_added).replace("≤", "")) || Infinity);
  return Math.min(...versions);
}

/**
 * What is wrong with using a feature, if anything.
 * @param {Feature} feature @param {Parameters<typeof since>[2]} [allowing] @param {Versions} [oldest]
 */
export function complaint(feature, allowing = {}, oldest = OLDEST) {
  const lacking = Object.keys(oldest)
    .map((browser) => [browser, since(feature, browser, allowing)])
    .filter(([browser, version]) => version > oldest[browser])
    .map(([browser, version]) => {
      const { name } = mdn.browsers[browser];
      return version === Infinity ? name : `${name} before ${version}`;
    });
  return lacking.length ? `${feature} is missing from ${lacking.join(", ")}` : null;
}
