"""`{% load about %}`: the host's details."""

from django import template
from django.utils.html import format_html

from about import details
from about.models import Details

register = template.Library()


@register.simple_tag
def site_details() -> Details:
    return details.current()


@register.filter
def brand(name: str) -> str:
    """The last of several words is gilded."""
    start, _, last = name.rpartition(" ")
    return format_html("{} <b>{}</b>", start, last) if start else name
