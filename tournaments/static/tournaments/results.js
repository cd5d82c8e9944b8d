// Results that were only just made: when the organiser runs it again, everyone is offered the way.
import { TournamentFeed } from "./feed.js";

const link = document.querySelector("[data-again][data-code]");

if (link instanceof HTMLAnchorElement) {
  const feed = new TournamentFeed(link.dataset.code ?? "", {
    tournament({ again }) {
      if (!again) return;
      link.href = `/tournament/${again}/`;
      link.hidden = false;
      feed.close();
    },
  });
}
