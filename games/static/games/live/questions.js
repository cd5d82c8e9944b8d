// What is asked before a step that a slip of the finger should not take.
/** @import { State } from "./session.js" */
import { confirmAction } from "../../site/js/dialogs.js";

/** @param {State} state */
function forfeit({ mode, standing }) {
  if (mode === "race") {
    return "You leave this race for good, and are placed behind everyone who clears it, by the cards that you have taken.";
  }
  if (mode === "ghost" && standing === "ranked") {
    return "This is your first attempt, the one on the challenge’s board. Giving up places it by the cards that you have taken. Rewinding to the deal keeps the attempt.";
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

/** Asks only where a hint would cost the attempt something. @param {State} state */
export async function confirmHint({ standing, assisted }) {
  if (assisted || standing === "practice") return true;
  const loss = standing === "ranked" ? "be ranked, nor count" : "count";
  return confirmAction({
    title: "Take a hint?",
    message: `A hint makes this attempt assisted. It will not ${loss} towards your streak.`,
    confirm: "Show a hint",
    cancel: "Play on without",
  });
}

export const confirmRewind = () =>
  confirmAction({
    title: "Rewind to the deal?",
    message: "Every card goes back. The clock runs on, and your moves so far still count.",
    confirm: "Rewind",
    cancel: "Play on",
  });
