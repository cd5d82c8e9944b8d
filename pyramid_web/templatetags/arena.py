"""`{% load arena %}`: the tags and filters of the design system."""

import datetime as dt
from dataclasses import asdict

from django import template
from django.core.paginator import Page
from django.http import HttpRequest, QueryDict
from django.template.base import NodeList, Parser, Token
from django.template.context import Context
from django.templatetags.static import static
from django.utils import formats, timezone
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pyramid_engine.variants import VARIANTS
from pyramid_web import links, words
from pyramid_web.catalogue import catalogue_url
from pyramid_web.durations import format_duration
from pyramid_web.fragments import shared
from pyramid_web.icons import icon
from pyramid_web.navigation import SECTIONS, Section

register = template.Library()
register.simple_tag(icon)
register.tag(shared)
register.filter(words.variant_name)
register.filter(words.difficulty_name)
register.filter(words.nth_place)
register.filter(words.par)
register.filter(words.par_label)

_UTC_FORMATS = {
    # Translators: a time, in the format of Django's `date` filter.
    "time": gettext_lazy(r"H:i \U\T\C"),
    "date": "SHORT_DATE_FORMAT",
    # Translators: a date and time, in the format of Django's `date` filter.
    "datetime": gettext_lazy(r"j M Y, H:i \U\T\C"),
}


@register.filter
def duration(ms: object, decimals: int = 0) -> str:
    """Milliseconds as a clock reading; a dash where there is no time."""
    return format_duration(ms, decimals) if isinstance(ms, int | float) else "\N{EN DASH}"


@register.simple_tag
def local_time(moment: dt.datetime, parts: str = "datetime") -> SafeString:
    """A moment that the browser rewrites in the viewer's time zone."""
    in_utc = formats.date_format(moment.astimezone(dt.UTC), str(_UTC_FORMATS[parts]))
    return format_html('<time datetime="{}" data-local="{}">{}</time>', _iso(moment), parts, in_utc)


@register.simple_tag
def countdown(moment: dt.datetime) -> SafeString:
    """The time left until a moment, which the browser keeps running."""
    left = format_duration((moment - timezone.now()).total_seconds() * 1000)
    return format_html('<time datetime="{}" data-countdown>{}</time>', _iso(moment), left)


@register.simple_tag
def medal(rank: int) -> SafeString:
    return format_html('<span class="medal" data-rank="{0}">{0}</span>', rank)


@register.simple_tag
def catalogue_script() -> str:
    """Deferred, it loads beside the modules and runs before those that follow it."""
    url = catalogue_url()
    return format_html('<script defer src="{}"></script>', url) if url else ""


@register.simple_tag
def variants_script() -> SafeString:
    """The engine's variants, as data for the browser's copy of the rules."""
    return json_script([asdict(variant) for variant in VARIANTS.values()], "engine-variants")


@register.simple_tag
def server_time_ms() -> str:
    return str(int(timezone.now().timestamp() * 1000))


@register.simple_tag(takes_context=True)
def absolute_static(context: Context, name: str) -> str:
    """A static file's whole address, as link previews need."""
    return links.public_url(context.get("request"), static(name))


@register.simple_tag(takes_context=True)
def public_origin(context: Context) -> str:
    return links.public_origin(context.get("request"))


@register.simple_tag(takes_context=True)
def current_section(context: Context) -> str:
    """The address of the section that this page is in, if any. The 500 page has no request."""
    path = getattr(context.get("request"), "path", "")
    return next((section.url for section in SECTIONS if section.holds(path)), "")


@register.simple_tag
def site_sections() -> tuple[Section, ...]:
    return SECTIONS


@register.inclusion_tag("site/pagination.html", takes_context=True)
def pagination(
    context: Context, page: "Page[object] | int", pages: int = 1, *, label: str = ""
) -> dict[str, object]:
    """Previous and Next links, for a `Page`, or for a page number and a count of pages."""
    request: HttpRequest = context["request"]
    number, pages = (
        (page, pages) if isinstance(page, int) else (page.number, page.paginator.num_pages)
    )

    return page_links(request.GET, number, pages, label)


def page_links(options: QueryDict, number: int, pages: int, label: str = "") -> dict[str, object]:
    """The context of `site/pagination.html`."""

    def url_of(other: int) -> str | None:
        query = options.copy()
        query["page"] = str(other)
        return f"?{query.urlencode()}" if 1 <= other <= pages else None

    return {
        "label": label or _("Pages"),
        "number": number,
        "pages": pages,
        "previous_url": url_of(min(number - 1, pages)),
        "next_url": url_of(number + 1),
    }


class _Capture(template.Node):
    def __init__(self, name: str, nodelist: NodeList) -> None:
        self.name = name
        self.nodelist = nodelist

    def render(self, context: Context) -> str:
        context[self.name] = SafeString(" ".join(self.nodelist.render(context).split()))
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> _Capture:
    """`{% capture name %}…{% endcapture %}` keeps output in a variable, to use a block twice."""
    _, name = token.split_contents()
    nodelist = parser.parse(("endcapture",))
    parser.delete_first_token()
    return _Capture(name, nodelist)


def _iso(moment: dt.datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
