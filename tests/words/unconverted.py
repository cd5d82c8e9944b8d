"""Expected misses: what does not go through gettext yet. Empty both lists, then delete this."""

import re
from functools import cache

from tests.words.sources import ROOT, source_files

UNCONVERTED_ROUTES = [
    "",
    "archive/.*",
    "leaderboards/.*",
]
UNCONVERTED_FILES = [
    "dailies/.*",
    "leaderboards/.*",
    r"pyramid_site/pages/(today|views)\.py",
    r"templates/leaderboards/(_daily_absent|_daily_content|_summary|archive)\.html",
    "templates/site/(home/daily|practice).*",
]


def is_unconverted_route(route):
    return any(re.fullmatch(each, route.pattern) for each in UNCONVERTED_ROUTES)


def is_unconverted_file(path):
    return any(re.fullmatch(each, path.relative_to(ROOT).as_posix()) for each in UNCONVERTED_FILES)


@cache
def unconverted_words():
    """A browser cannot tell which script wrote a word, so any in an unconverted one is excused."""
    scripts = filter(is_unconverted_file, source_files(".js"))
    return {word for path in scripts for word in re.findall("[A-Za-z]+", path.read_text())}
