"""Queries of the busiest pages. Writing one takes the ORM far longer than answering it takes."""

import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

Row = TypeVar("Row")
P = ParamSpec("P")


@dataclass(frozen=True)
class _Argument:
    index: int


def prepared(query: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Write the query's SQL once, and run it with each call's arguments.

    The function is called once, with stand-ins, so it may only hand its arguments to filters. They
    are positional, and plain values rather than objects or lists.
    """

    @cache
    def written() -> tuple[Any, Any, Any, str, tuple[Any, ...]]:
        count = len(inspect.signature(query).parameters)
        stand_ins: Any = [RawSQL("%s", [_Argument(index)]) for index in range(count)]
        queryset = query(*stand_ins)  # type: ignore[call-arg]
        compiler = queryset.query.get_compiler(queryset.db)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return queryset, compiler, converters, sql, tuple(parameters)

    @wraps(query)
    def run(*arguments: P.args, **_: P.kwargs) -> list[Row]:
        # `raw` would be simpler, but it follows no relations. This leans on Django 5.2's compiler.
        queryset, compiler, converters, sql, parameters = written()
        queryset, compiler = queryset.all(), copy.copy(compiler)
        compiler.connection = connections[compiler.using]
        values = list(map(compiler.connection.ops.adapt_unknown_value, arguments))
        filled = [values[p.index] if isinstance(p, _Argument) else p for p in parameters]
        compiler.as_sql = lambda: (sql, filled)
        compiler.get_converters = lambda _: converters
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    return run
