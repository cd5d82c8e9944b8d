"""Names a browser just well enough for a player to tell their own devices apart."""

import re

# The first match counts, since each browser also claims to be those after it.
_BROWSERS = {
    "Edge": r"\bEdg(A|iOS)?/",
    "Opera": r"\bOP[RT]/",
    "Samsung": "SamsungBrowser/",
    "Firefox": "Firefox/|FxiOS/",
    "Chrome": "Chrome/|CriOS/",
    "Safari": "Safari/",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "ChromeOS": "CrOS",
    "Windows": "Windows",
    "Mac": "Macintosh",
    "Linux": "Linux",
}


def name_of(user_agent: str) -> str:
    """Such as `Safari · iPhone`, in any language. Empty for a program that is not known."""
    names = (_first_match(patterns, user_agent) for patterns in (_BROWSERS, _SYSTEMS))
    return " · ".join(filter(None, names))


def _first_match(patterns: dict[str, str], text: str) -> str:
    return next((name for name, pattern in patterns.items() if re.search(pattern, text)), "")
