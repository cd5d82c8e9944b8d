"""Every page's route, from the URLconf, and addresses to try on it."""

from itertools import product
from typing import NamedTuple

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

_NOT_PAGES = ("admin/", "api/", "catalogue/", "metrics")


class Route(NamedTuple):
    pattern: str
    """Such as `games/%(game_id)s/`."""
    parameters: list[str]

    def addresses(self, samples):
        """One for each way to fill the parameters from `samples`, which lists values by name."""
        unknown = set(self.parameters) - set(samples)
        assert not unknown, f"{self.pattern} needs samples of {unknown} in sample_site.py."
        for values in product(*(samples[name] for name in self.parameters)):
            yield "/" + self.pattern % dict(zip(self.parameters, values, strict=True))


def page_routes():
    routes = (Route(*normalize(regex)[0]) for regex in _regexes(get_resolver()))
    return [route for route in routes if not route.pattern.startswith(_NOT_PAGES)]


def _regexes(resolver):
    for entry in resolver.url_patterns:
        own = entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from (own + rest for rest in _regexes(entry))
        else:
            yield own
