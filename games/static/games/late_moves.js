// Fills `games/_late_moves.html`. Only this browser knows of moves that never reached the server.
import { find } from "../site/js/dom.js";
import { lateInWords, recallUnsent } from "./live/unsent.js";

const notice = find("[data-late-moves]", HTMLElement);
const { lateMoves: gameId = "", logLength } = notice.dataset;
notice.textContent = lateInWords(recallUnsent(gameId), Number(logLength));
notice.hidden = !notice.textContent;
