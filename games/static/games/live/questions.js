// What is asked before a step that a slip of the finger should not take.
/** @import { Offers } from "./offers.js" */
/** @import { GameSession, State } from "./session.js" */
import { confirmAction } from "../../site/js/dialogs.js";
import { gettext } from "../../site/js/i18n.js";

/** @param {State} state @param {Offers} offers */
export const confirmGivingUp = ({ standing }, offers) =>
  confirmAction({
    title: gettext("Give up?"),
    message:
      (standing === "ranked" && offers.give_up_warning) ||
      gettext("This game ends unfinished. You can play the deal again afterwards."),
    confirm: gettext("Give up"),
    cancel: gettext("Play on"),
    danger: true,
  });

/**
 * Asks only where a hint would cost the attempt something.
 * @param {State} state @param {Offers} offers
 */
export async function confirmHint({ standing }, offers) {
  const message = { ranked: offers.hint_warning, retry: offers.retry_hint_warning }[standing];
  if (!message) return true;
  return confirmAction({
    title: gettext("Take a hint?"),
    message,
    confirm: gettext("Show a hint"),
    cancel: gettext("Play on without"),
  });
}

/**
 * Whether to leave this game for another, which in mid-game is asked.
 * @param {GameSession | undefined} session @param {Parameters<typeof confirmAction>[0]} question
 */
export async function confirmLeaving(session, question) {
  const { active, playthrough } = session ?? {};
  const midGame = active && playthrough && !playthrough.atDeal && !playthrough.position.deadEnd;
  return !midGame || confirmAction({ ...question, cancel: gettext("Play on") });
}

/** @param {GameSession | undefined} session */
export const confirmRestart = (session) =>
  confirmLeaving(session, {
    title: gettext("Restart?"),
    message: gettext("This game ends, and the same cards are dealt again."),
    confirm: gettext("Restart"),
  });

export const confirmRewind = () =>
  confirmAction({
    title: gettext("Rewind to the deal?"),
    message: gettext("Every card goes back. The clock runs on, and your moves so far still count."),
    confirm: gettext("Rewind"),
    cancel: gettext("Play on"),
  });
