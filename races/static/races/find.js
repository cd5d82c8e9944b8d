// Keeps the list of open rooms fresh.
import { find } from "../site/js/dom.js";

const EVERY_MS = 4000;

const rooms = find("#open-rooms", HTMLElement);
let shown = "";

async function refresh() {
  if (document.hidden) return;
  const response = await fetch("/races/open/", { signal: AbortSignal.timeout(EVERY_MS) });
  const html = await response.text();
  if (!response.ok || html === shown || rooms.querySelector("[aria-busy], :active")) return;
  const focused = rooms.contains(document.activeElement) ? document.activeElement?.id : null;
  rooms.innerHTML = shown = html;
  if (focused) document.getElementById(focused)?.focus();
}

// A failed try leaves the list as it is until the next.
setInterval(() => refresh().catch(() => {}), EVERY_MS);
