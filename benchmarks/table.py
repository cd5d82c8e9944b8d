"""The table's figures: from a tap to the first changed frame, and what a first visit takes.

Start a server, then run `python -m benchmarks.table --port 8000`.
"""

import argparse
import json
import math
import shutil
import statistics
from collections import defaultdict
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, CDPSession, Page, Request, sync_playwright

from testbed.slow_link import SlowLink

CPU_SLOWDOWN = 4
ROUND_TRIP_MS = 200
FINGER_DOWN_MS = 70
BETWEEN_TAPS_MS = 300
SHORTEST_REPORTED_MS = 16
VISITS = 5
BARE_TAPS = 40
DEALS = Path(__file__).parent.parent / "tests" / "data" / "deals.jsonl"

# The Event Timing API gives the time from a touch to the presentation of the next frame. The
# listeners check that the cards were painted anew in that frame, so that it is a changed one.
WATCH_TAPS = """() => {
  window.taps = [];
  const changed = () => { if (taps.length) taps.at(-1).dirty = true; };
  const cards = document.querySelector(".pt-cards")?.getContext("2d");
  if (cards) {
    const { clearRect } = cards;
    cards.clearRect = (...box) => { changed(); clearRect.apply(cards, box); };
  } else new MutationObserver(changed).observe(document.body, { subtree: true, childList: true });
  addEventListener("pointerdown", (event) => taps.push({ at: event.timeStamp }), true);
  addEventListener("pointerdown", () => {
    const tap = taps.at(-1);
    requestAnimationFrame(() => { tap.changed = tap.dirty; });
  });
  new PerformanceObserver((list) => {
    for (const { name, startTime, duration } of list.getEntries()) {
      const tap = taps.find(({ at }) => Math.abs(at - startTime) < 1);
      if (name === "pointerdown" && tap) tap.ms = duration;
    }
  }).observe({ type: "event", durationThreshold: 16 });
}"""
# From asking for the page until the frame in which the cards first take taps.
WATCH_FOR_CARDS = """window.tappableAt = new Promise((resolve) => {
  new MutationObserver(() => {
    if (!document.querySelector("[data-status=active]")) return;
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { subtree: true, attributeFilter: ["data-status"] });
});"""
BARE_PAGE = """<meta name="viewport" content="width=device-width">
<button data-place="stock" onpointerdown="this.textContent++" style="padding: 3em">0</button>"""
ROUND_TRIP = """async () => {
  const id = document.querySelector("[data-game]").dataset.game;
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/games/${id}/`);
  const heard = () => new Promise((resolve) => { socket.onmessage = resolve; });
  await heard();
  const sent = performance.now();
  socket.send('{"type": "ping"}');
  await heard();
  socket.close();
  return performance.now() - sent;
}"""


class SlowPhone:
    def __init__(self, browser: Browser, site: str) -> None:
        self.page: Page = browser.new_page(
            base_url=site,
            viewport={"width": 360, "height": 640},
            device_scale_factor=2,
            has_touch=True,
            is_mobile=True,
        )
        self._devtools: CDPSession = self.page.context.new_cdp_session(self.page)
        self._devtools.send("Network.enable")
        network = {"latency": ROUND_TRIP_MS, "downloadThroughput": 1e6, "uploadThroughput": 1e6}
        self._devtools.send("Network.emulateNetworkConditions", {"offline": False, **network})

    def slow_the_cpu(self) -> None:
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})

    def open_deal(self, variant: str, seed: str) -> None:
        self.page.goto(f"/deal/{variant}/{seed}/")
        self.page.locator("[data-status=active]").wait_for()
        self.page.wait_for_load_state("networkidle")

    def time_taps(self, places: list[str]) -> list[float]:
        self.slow_the_cpu()
        self.page.wait_for_timeout(1000)
        self.page.evaluate(WATCH_TAPS)
        for place in places:
            self._tap(place)
        self.page.wait_for_timeout(1000)
        taps: list[dict[str, Any]] = self.page.evaluate("taps")
        self.page.close()
        if [tap.get("changed") for tap in taps] != [True] * len(places):
            raise SystemExit("A tap was lost, or changed nothing before the next frame.")
        return [tap.get("ms", SHORTEST_REPORTED_MS) for tap in taps]

    def _tap(self, place: str) -> None:
        box = self.page.locator(f'[data-place="{place}"]:not([aria-disabled])').bounding_box()
        assert box is not None
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points, wait in (
            ("touchStart", [point], FINGER_DOWN_MS),
            ("touchEnd", [], BETWEEN_TAPS_MS),
        ):
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.page.wait_for_timeout(wait)


def taps_of(line: list[str]) -> list[tuple[str, str]]:
    """Each tap that plays the line: what it does, and where it lands."""
    taps = []
    for move in line:
        if move in ("d", "r"):
            taps.append(("draw" if move == "d" else "redeal", "stock"))
        else:
            *marked, last = move.split("+")
            taps += [*(("mark", place) for place in marked), ("take", last)]
    return taps


def report(name: str, times: list[float], floor: float) -> None:
    median, p95 = statistics.median(times), sorted(times)[math.ceil(len(times) * 0.95) - 1]
    print(
        f"{name:16} {len(times):4} taps  median {median:3.0f} ms  95% {p95:3.0f} ms  "
        f"worst {max(times):3.0f} ms  {median / floor:.1f} and {p95 / floor:.1f} x a bare button"
    )


def measure_weight(browser: Browser, site: str) -> None:
    phone = SlowPhone(browser, site)
    requests: list[Request] = []
    phone.page.on("requestfinished", lambda request: requests.append(request))
    phone.open_deal("double", "1")
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    foreign = sum(not request.url.startswith(site) for request in requests)
    print(f"First visit: {total / 1000:.1f} kB in {len(sizes)} requests, {foreign} to other hosts")
    print(f"Round trip on the game's socket: {phone.page.evaluate(ROUND_TRIP):.0f} ms")
    phone.page.close()


def measure_wait(browser: Browser, site: str) -> None:
    waits = []
    for _ in range(VISITS):
        phone = SlowPhone(browser, site)
        phone.slow_the_cpu()
        phone.page.add_init_script(WATCH_FOR_CARDS)
        phone.page.goto("/deal/double/1/", wait_until="commit")
        waits.append(phone.page.evaluate("tappableAt"))
        phone.page.close()
    print(
        f"Until a card can be tapped: median {statistics.median(waits):.0f} ms, "
        f"from {min(waits):.0f} to {max(waits):.0f}"
    )


def measure_taps(browser: Browser, site: str) -> None:
    phone = SlowPhone(browser, site)
    phone.page.set_content(BARE_PAGE)
    bare = phone.time_taps(["stock"] * BARE_TAPS)
    floor = statistics.median(bare)
    report("bare button", bare, floor)
    deals = [json.loads(line) for line in DEALS.read_text().splitlines()]
    for variant in "classic", "double":
        deal = next(deal for deal in deals if deal["variant"] == variant and deal["line"])
        kinds, places = zip(*taps_of(deal["line"].split()), strict=True)
        phone = SlowPhone(browser, site)
        phone.open_deal(variant, deal["seed"])
        times = phone.time_taps(list(places))
        report(variant, times, floor)
        by_kind = defaultdict(list)
        for kind, time in zip(kinds, times, strict=True):
            by_kind[kind].append(time)
        for kind, some in by_kind.items():
            report(f"  {kind}", some, floor)


MEASURES = {"weight": measure_weight, "wait": measure_wait, "taps": measure_taps}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="Of a server on this machine.")
    parser.add_argument("--only", choices=MEASURES)
    arguments = parser.parse_args()
    site = SlowLink(arguments.port, ROUND_TRIP_MS / 1000).url
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in [arguments.only] if arguments.only else MEASURES:
            MEASURES[name](browser, site)


if __name__ == "__main__":
    main()
