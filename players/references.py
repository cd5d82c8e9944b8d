from collections.abc import Collection
from typing import TypeVar

from django.db.models import Exists, ManyToOneRel, Model, OuterRef, QuerySet

M = TypeVar("M", bound=Model)


def unreferenced(rows: QuerySet[M], *, ignoring: Collection[str]) -> QuerySet[M]:
    """The rows that no foreign key points to, but from these apps.

    It asks the models, so that an app need not know which apps above it refer to its rows.
    """
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            source = relation.field.model
            if source._meta.app_label not in ignoring:
                referring = source._base_manager.filter(**{relation.field.name: OuterRef("pk")})
                rows = rows.filter(~Exists(referring))
    return rows
