"""The site's own settings, for a server that speaks the pseudo-language."""

import os

from pyramid_site.settings import *  # noqa: F403
from tests.words.pseudo_language import language_settings

globals().update(language_settings(os.environ["PSEUDO_LOCALE_PATH"]))
