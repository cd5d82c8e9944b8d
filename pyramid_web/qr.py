"""A link as a QR code, for the phones of people in the same room."""

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _


def qr_code(url: str) -> SafeString:
    """Inline SVG that fills its parent's width. It is dark on white in both themes, to scan."""
    svg = segno.make_qr(url, error="m").svg_inline(
        dark="#14245c", light="#fff", border=3, omitsize=True, svgclass=None, lineclass=None
    )
    return format_html(
        '<div role="img" aria-label="{}">{}</div>', _("QR code of the link"), SafeString(svg)
    )
