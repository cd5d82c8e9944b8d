// Words in the reader's language, from the catalogue that the page loaded ahead of its modules.
// With no catalogue, as in English or under Node, each gives the English that it was handed.

/** @type {Record<string, (...words: (string | number)[]) => string> | undefined} */
const catalogue = Reflect.get(globalThis, "django");

/** The page's language. */
export const language = globalThis.document?.documentElement.lang || "en";

/** What to hand to `Intl`. The site's English is British. */
export const locale = language === "en" ? "en-GB" : language;

/** @param {string} text */
export function gettext(text) {
  return catalogue?.gettext(text) ?? text;
}

/** @param {string} context @param {string} text */
export function pgettext(context, text) {
  return catalogue?.pgettext(context, text) ?? text;
}

/** @param {string} one @param {string} many @param {number} count */
export function ngettext(one, many, count) {
  return catalogue?.ngettext(one, many, count) ?? (count === 1 ? one : many);
}

/** @param {string} context @param {string} one @param {string} many @param {number} count */
export function npgettext(context, one, many, count) {
  return catalogue?.npgettext(context, one, many, count) ?? (count === 1 ? one : many);
}

/**
 * Fill each `%(name)s`, and turn `%%` into `%`. The result is text, never HTML.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%%|%\((\w+)\)s/g, (_, name) => (name ? String(values[name]) : "%"));
}

/**
 * Whole sentences in a row; empty ones drop out. Japanese puts no space after its full stop.
 * @param {string[]} each
 */
export const sentences = (...each) => each.filter(Boolean).join(" ").replaceAll("。 ", "。");
