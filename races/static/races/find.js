// Keeps the list of open rooms fresh.
import { find } from "../site/js/dom.js";
import { fetchRetrying } from "../site/js/retrying.js";

const EVERY_MS = 4000;

const rooms = find("#open-rooms", HTMLElement);
let shown = "";

async function refresh() {
  if (document.hidden) return;
  const { ok, text: html } = await fetchRetrying("/races/open/", { sayAfter: rooms });
  if (!ok || html === shown || rooms.querySelector("[aria-busy], :active")) return;
  const focused = rooms.contains(document.activeElement) ? document.activeElement?.id : null;
  rooms.innerHTML = shown = html;
  if (focused) document.getElementById(focused)?.focus();
}

async function keepFresh() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    await refresh();
  }
}

keepFresh();
