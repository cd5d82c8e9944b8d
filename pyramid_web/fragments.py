"""`{% shared a b %}…{% endshared %}`: markup that is rendered once a process, for each language.

It may depend on nothing but the values named, which must be few and hashable: never on the viewer.
"""

from django import template
from django.conf import settings
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.template.context import Context
from django.utils.translation import get_language

_MOST_KEPT = 256


class SharedNode(template.Node):
    """Django's `cache` tag hashes, pickles and locks, which costs more than small fragments do."""

    def __init__(self, values: list[FilterExpression], nodelist: NodeList) -> None:
        self.values = values
        self.nodelist = nodelist
        self._kept: dict[tuple[object, ...], str] = {}

    def render(self, context: Context) -> str:
        key = (get_language(), *(value.resolve(context) for value in self.values))
        if settings.DEBUG or (markup := self._kept.get(key)) is None:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            markup = self._kept[key] = self.nodelist.render(context)
        return markup


def shared(parser: Parser, token: Token) -> SharedNode:
    values = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    nodelist = parser.parse(("endshared",))
    parser.delete_first_token()
    return SharedNode(values, nodelist)
