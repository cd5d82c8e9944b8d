// The practice aid that lists the stock's cards, as far as they have been seen, in their order.
/** @import { Position } from "../rules.js" */
import { gettext, interpolate } from "../../site/js/i18n.js";
import { append, setAttribute, setText } from "../dom.js";
import { cardName } from "../table/words.js";

const LABELS = {
  next: gettext("%(card)s, next"),
  stock: gettext("%(card)s, in the stock"),
  waste: gettext("%(card)s, in the waste"),
  taken: gettext("%(card)s, taken"),
};

/** Taken cards keep their place, so that the strip never reflows. @param {Element} list @param {Position} position */
export function showTracker(list, position) {
  const { deck, size, talon, drawn } = position;
  while (list.childElementCount < deck.length - size) append("li", "", list);
  [...list.children].forEach((item, at) => {
    const card = deck[size + at];
    const inTalon = talon.indexOf(size + at);
    const piles = inTalon < drawn ? "waste" : "stock";
    const where = inTalon === -1 ? "taken" : inTalon === drawn ? "next" : piles;
    setText(item, card ? card[0].replace("T", "10") : "");
    setAttribute(item, "data-suit", card?.[1] ?? null);
    setAttribute(item, "data-where", where);
    setAttribute(item, "aria-label", card && interpolate(LABELS[where], { card: cardName(card) }));
    setAttribute(item, "aria-hidden", (!card || where === "taken") && "true");
  });
}
