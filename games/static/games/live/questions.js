// What is asked before a step that a slip of the finger should not take.
/** @import { State } from "./session.js" */
import { confirmAction } from "../../site/js/dialogs.js";

/** @param {State} state */
function forfeit({ mode, standing }) {
  if (mode === "race") {
    return "You leave this race for good, and are placed behind everyone who clears it, by the cards that you have taken.";
  }
  if (standing === "ranked") {
    return "This is your one ranked attempt at this daily. You can try again, but a retry is never ranked. Rewinding to the deal keeps the attempt.";
  }
  return "This game ends unfinished. You can play the deal again afterwards.";
}

/** @param {State} state */
export const confirmGivingUp = (state) =>
  confirmAction({
    title: "Give up?",
    message: forfeit(state),
    confirm: "Give up",
    cancel: "Play on",
    danger: true,
  });

export const confirmRewind = () =>
  confirmAction({
    title: "Rewind to the deal?",
    message: "Every card goes back. The clock runs on, and your moves so far still count.",
    confirm: "Rewind",
    cancel: "Play on",
  });
