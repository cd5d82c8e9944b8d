"""The site's icons: each is one stroked path on a grid of 24."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString


def _circle(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0"


_RING = _circle(12, 12, 9)
_SPEAKER = "M3 9.5v5h3.5l5 4.5V5l-5 4.5z"

ICONS = {
    "back": "M20 12H4m6.5-6.5L4 12l6.5 6.5",
    "bolt": "M13.5 2.5 5 13.5h6l-1 8 9-11.5h-6.2z",
    "book": "M12 6.5C10 4.5 6.5 4 3 4.5v14c3.5-.5 7 0 9 2 2-2 5.5-2.5 9-2v-14c-3.5-.5-7 0-9 2v14",
    "calendar": "M4 5.5h16V20H4zM4 10h16M8.5 3v4m7-4v4",
    "cards": "M10 3.5h10v14H10zM7 6.5l-3.7 1 3.5 13.3 4-1",
    "chart": "M4 4v16h16M8 15l3.5-4.5 3 2.5L19 7",
    "check": "m4.5 12.5 5 5 10-11",
    "chevron-left": "m15 5-7 7 7 7",
    "chevron-right": "m9 5 7 7-7 7",
    "clock": _RING + "M12 7v5.3l3.5 2",
    "close": "m6 6 12 12M18 6 6 18",
    "copy": "M9 9h11v11H9zM15 5.5V4H4v11h1.5",
    "crown": "M5 19h14l2-11.5-5.5 4L12 5l-3.5 6.5-5.5-4z",
    "dice": "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01m7 0h.01",
    "download": "M12 3.5V15m-5-4.5 5 5 5-5M4 17v3.5h16V17",
    "edit": "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "eye": "M2 12c5-8.5 15-8.5 20 0-5 8.5-15 8.5-20 0z" + _circle(12, 12, 2.75),
    "flag": "M5.5 21V4m0 .5c5-2.5 8 2.5 13.5 0V14c-5.5 2.5-8.5-2.5-13.5 0",
    "flame": "M12 2.5c1 4.5 6.5 6.5 6.5 12a6.5 6.5 0 0 1-13 0c0-2 1-3.5 2-4.5"
    ".5 1.5 1 2 2 2.5C9 8.5 10 5 12 2.5z",
    "forward": "M4 12h16m-6.5-6.5L20 12l-6.5 6.5",
    "help": _RING + "M9.3 9.5c.3-3.3 5.5-3.2 5.5 0 0 2-2.8 2-2.8 4.2m0 3.3h.01",
    "hint": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
    "home": "m3 11.5 9-8 9 8M5.5 10v10H10v-5.5h4V20h4.5V10",
    "info": _RING + "M12 11v5.5m0-9h.01",
    "keyboard": "M2.5 6h19v12h-19zM6.5 10h.01m3.7 0h.01m3.6 0h.01m3.7 0h.01M8 14.5h8",
    "link": "m9.5 14.5 5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13"
    "M13 17.5 11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
    "lock": "M5 10.5h14V20H5zm3 0v-3a4 4 0 0 1 8 0v3",
    "menu": "M4 6.5h16M4 12h16M4 17.5h16",
    "mute": _SPEAKER + "M16 9.5l5 5m0-5-5 5",
    "offline": "m4 3.5 16 17M2.5 9l3-2M10 5.5c4-.5 8.5.7 11.5 3.5M6 12.5l4-2"
    "m6 .8 2 1.2M9.3 16c1.5-1.3 4-1.3 5.4 0M12 19.5h.01",
    "pause": "M7 5h2.5v14H7zm7.5 0H17v14h-2.5z",
    "play": "M7 4.5v15L19.5 12z",
    "plus": "M12 5v14M5 12h14",
    "pyramid": "M12 3.5 2 19.5h20zm0 0 3 16",
    "refresh": "M19.5 14.5a8 8 0 1 1-1-7L20 9.5m0-5.5v5.5h-5.5",
    "rewind": "M4 5v14M20 12H8.5M14 6.5 8.5 12l5.5 5.5",
    "screen": "M3 4.5h18v12H3zM12 16.5V20m-4 0h8",
    "search": _circle(10.5, 10.5, 6.5) + "M15.5 15.5l5 5",
    "settings": "M3.5 7.5H12m5.5 0h3m-17 9h3m5.5 0h8.5"
    + _circle(14.75, 7.5, 2.75)
    + _circle(9.25, 16.5, 2.75),
    "share": "M12 15V3.5M7.5 7.5l4.5-4.5 4.5 4.5M7.5 11.5H5v9h14v-9h-2.5",
    "sign-out": "M10 4H4.5v16H10m0-8h10.5M16 7.5l4.5 4.5-4.5 4.5",
    "skip-back": "M5.5 5v14M19 5.5v13L9 12z",
    "skip-forward": "M18.5 5v14M5 5.5v13L15 12z",
    "sound": _SPEAKER + "M15.5 9c1.5 1.7 1.5 4.3 0 6m3-9c3.3 3.3 3.3 8.7 0 12",
    "star": "m12 3 2.7 6 6.6.7-5 4.5 1.5 6.4-5.8-3.3-5.8 3.3 1.5-6.4-5-4.5L9.3 9z",
    "step-back": "m14.5 6-6 6 6 6",
    "step-forward": "m9.5 6 6 6-6 6",
    "sun": _circle(12, 12, 4) + "M12 2.5v2m0 15v2M2.5 12h2m15 0h2M5.3 5.3l1.4 1.4"
    "m10.6 10.6 1.4 1.4m0-13.4-1.4 1.4M6.7 17.3l-1.4 1.4",
    "trash": "M4 6.5h16M9 6V3.5h6V6M6 7l1 13.5h10L18 7M10 11v5.5m4-5.5v5.5",
    "trophy": "M7 3.5h10V10a5 5 0 0 1-10 0zM7 5.5H3.5c0 3.5 1 5.5 3.5 6m10-6h3.5"
    "c0 3.5-1 5.5-3.5 6M12 15v5.5m-4 0h8",
    "undo": "M8.5 4 4 8.5 8.5 13M4.5 8.5H14a5.5 5.5 0 0 1 0 11h-4",
    "user": _circle(12, 8, 4) + "M4.5 20.5c.5-7 14.5-7 15 0",
    "users": _circle(9, 8.5, 3.5) + "M2.5 20c.5-6.5 12.5-6.5 13 0M16 5.2"
    "c3 1 3 5.6 0 6.6m2 3.7c2 .7 3.3 2.2 3.5 4.5",
    "warning": "M12 3.5 2.5 20h19zM12 10v4m0 3h.01",
}


@cache
def icon(name: str) -> SafeString:
    """An icon that screen readers skip, so what holds it needs a name of its own."""
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', ICONS[name]
    )
