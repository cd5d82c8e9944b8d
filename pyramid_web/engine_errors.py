"""The engine's errors, in the reader's language."""

from django.utils import translation

from pyramid_engine.errors import EngineError
from pyramid_engine.messages import worded


def error_message(error: EngineError) -> str:
    return worded(error.sentences, translation)
