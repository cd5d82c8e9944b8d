// Which shortcut a key press stands for, on any keyboard layout.

const LETTER = /[\p{L}\p{M}]/u;
const LATIN = /\p{Script=Latin}/u;
/** What an input method reports in place of a letter. */
const UNTYPED = ["Process", "Unidentified"];
/** Greek, Hebrew and Bulgarian have punctuation on these. Dvorak's differs, so it is left alone. */
const PUNCTUATED = ["KeyQ ;", "KeyQ :", "KeyQ /", "KeyQ ,", "KeyW '"];

/**
 * A Latin letter stands for itself, wherever its key is. A key of another script stands for the
 * letter at its place on a QWERTY keyboard, and one of the top row for its digit.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 * @returns {string} In lower case, such as "k", "7", "?" or "arrowleft".
 */
export function keyName({ key, code, shiftKey }) {
  if (/^[a-z\d?]$/i.test(key)) return key.toLowerCase();
  const ofAnotherScript =
    (LETTER.test(key) && !LATIN.test(key)) ||
    UNTYPED.includes(key) ||
    PUNCTUATED.includes(`${code} ${key}`);
  if (/^Key[A-Z]$/.test(code) && ofAnotherScript) return code.slice(-1).toLowerCase();
  if (/^Digit\d$/.test(code) && !shiftKey) return code.slice(-1);
  if (code === "Slash" && shiftKey) return "?";
  return key.toLowerCase();
}
