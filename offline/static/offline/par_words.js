// A deal's par, and a clear against it. The twin of `games/summary.py`, for games with no server.
/** @import { Deal } from "./reserve.js" */
import { gettext, interpolate, ngettext, pgettext } from "../site/js/i18n.js";

/** Empty for a random deal. @param {Deal} deal */
export function parInWords({ fewest_moves: moves, optimal }) {
  if (!moves) return "";
  const label = optimal
    ? pgettext("fewest moves", "Par %(moves)s")
    : pgettext("fewest moves", "Best known %(moves)s");
  return interpolate(label, { moves });
}

/** @param {number} over @param {boolean} [optimal] */
function againstPar(over, optimal) {
  if (!over) return optimal ? gettext("Level with par") : gettext("Level with the best known");
  const againstBest =
    over > 0 ? gettext("%(count)s over the best known") : gettext("%(count)s under the best known");
  const text = optimal ? gettext("%(count)s over par") : againstBest;
  return interpolate(text, { count: Math.abs(over) });
}

/** Null for a random deal. @param {Deal} deal @param {number} moveCount Of a clear. */
export function medalFor({ fewest_moves, optimal, gold, silver }, moveCount) {
  if (!fewest_moves || !gold || !silver) return null;
  const overPar = againstPar(moveCount - fewest_moves, optimal);
  if (moveCount <= gold) return { rank: 1, name: pgettext("medal", "Gold"), overPar, next: "" };
  if (moveCount <= silver) {
    const text = ngettext("Gold is %(count)s move", "Gold is %(count)s moves or fewer", gold);
    const next = interpolate(text, { count: gold });
    return { rank: 2, name: pgettext("medal", "Silver"), overPar, next };
  }
  const text = ngettext("Silver is %(count)s move", "Silver is %(count)s moves or fewer", silver);
  const next = interpolate(text, { count: silver });
  return { rank: 3, name: pgettext("medal", "Bronze"), overPar, next };
}
