"""Keeps the catalogues in step with the source, with no system gettext: see docs/languages.md."""
