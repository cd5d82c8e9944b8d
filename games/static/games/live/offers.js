// What this table may offer, as its contest says. `games/offers.py` describes each field.

/**
 * @typedef {object} Offers
 * @property {boolean} hints
 * @property {boolean} free_rewind
 * @property {boolean} tracker
 * @property {boolean} warnings
 * @property {boolean} new_deal
 * @property {string} give_up_warning
 * @property {string} hint_warning
 * @property {string} retry_hint_warning
 * @property {string} closing_notice
 */

/** @param {HTMLElement} root The element of class `game`. @returns {Offers} */
export const offersOf = (root) => JSON.parse(root.dataset.offers ?? "");
