from typing import Any, ClassVar

from django.http import HttpRequest


class OfferedFiltersOnly:
    """For a `ModelAdmin`, whose list could otherwise be made to spell out a hidden field."""

    list_filter: ClassVar[Any]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        offered = (getattr(each, "parameter_name", each) for each in self.list_filter)
        return lookup.removesuffix("__exact") in offered
