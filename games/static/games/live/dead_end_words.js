// What is said of a game that cannot be won as it stands, and of the way back from it.
/** @import { Shortage } from "../counting.js" */
/** @import { Position } from "../rules.js" */
/** @import { WayBack } from "../ways_back.js" */
/** @import { Hint } from "./session.js" */
import { gettext, interpolate, ngettext, pgettext, sentences } from "../../site/js/i18n.js";
import { placesOf } from "../rules.js";
import { naming, placeLabel, rankName } from "../table/words.js";

/** @type {Record<string, string>} */
const RANK_PLURALS = {
  A: pgettext("cards of one rank", "Aces"),
  J: pgettext("cards of one rank", "Jacks"),
  Q: pgettext("cards of one rank", "Queens"),
};

/** @param {string} card */
const rankPlural = (card) =>
  RANK_PLURALS[card[0]] ??
  interpolate(pgettext("cards of one rank", "%(number)ss"), { number: rankName(card) });

/** @param {Position} position */
export const deadEndInWords = ({ stuck }) =>
  stuck ? gettext("No moves left.") : gettext("Nothing more can be taken.");

/** @param {Hint} hint @param {boolean} atDeal */
export function lossInWords({ undos, never_winnable }, atDeal) {
  if (atDeal || never_winnable) {
    return gettext("This deal could never be cleared, whatever was played.");
  }
  if (!undos) {
    return sentences(
      gettext("The pyramid cannot be cleared from here."),
      gettext("The solver could not tell whether it ever could."),
    );
  }
  const since = ngettext("It could %(count)s move ago.", "It could %(count)s moves ago.", undos);
  return sentences(
    gettext("The pyramid can no longer be cleared."),
    interpolate(since, { count: undos }),
  );
}

/** Cards leave in pairs, so a shortage always has partners in the way, to be explained. @param {Shortage} shortage */
function shortageSentence({ places, useless }) {
  if (places.length > 1) {
    return ngettext(
      "Too few %(partner)s are left for these %(rank)s: one is over or under them.",
      "Too few %(partner)s are left for these %(rank)s: some are over or under them.",
      useless.length,
    );
  }
  if (useless.every((other) => other < places[0])) {
    return ngettext(
      "No %(partner)s is left for this %(rank)s: the last one lies under it.",
      "No %(partner)s is left for this %(rank)s: they all lie under it.",
      useless.length,
    );
  }
  if (useless.every((other) => other > places[0])) {
    return ngettext(
      "No %(partner)s is left for this %(rank)s: the last one covers it.",
      "No %(partner)s is left for this %(rank)s: they all cover it.",
      useless.length,
    );
  }
  return gettext("No %(partner)s is left for this %(rank)s: each covers it or lies under it.");
}

/** @param {Position} position @param {Shortage} shortage */
export function shortageInWords({ deck }, shortage) {
  const { places, useless } = shortage;
  const name = places.length > 1 ? rankPlural : rankName;
  const [rank, partner] = [places[0], useless[0]].map((place) => name(deck[place] ?? ""));
  return interpolate(shortageSentence(shortage), { rank, partner });
}

/** The outlined cards, for those who cannot see them. @param {Position} position @param {Shortage} shortage */
export function outlinedInWords(position, { places, useless }) {
  /** @param {string} sentence @returns {(place: number) => string} */
  const say = (sentence) => (place) => interpolate(sentence, { card: placeLabel(position, place) });
  return sentences(
    ...places.map(say(gettext("Short of a partner: %(card)s."))),
    ...useless.map(say(gettext("Out of its reach: %(card)s."))),
  );
}

/** @param {Position} position Where it led. @param {WayBack} way */
export function wayBackInWords(position, { undos, take, passedOver }) {
  const back = ngettext("Back %(count)s move.", "Back %(count)s moves.", undos);
  const did = passedOver
    ? gettext("Here you passed over %(cards)s.")
    : gettext("Here you took %(cards)s.");
  return sentences(interpolate(back, { count: undos }), naming(did, position, placesOf(take)));
}
