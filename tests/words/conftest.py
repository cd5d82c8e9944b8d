import pytest

from tests.words import pseudo_language


@pytest.fixture(scope="session")
def pseudo_locale_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("locale")
    pseudo_language.write_catalogues(path)
    return path


@pytest.fixture
def in_pseudo(settings, pseudo_locale_path):
    """The test client's site speaks the pseudo-language."""
    for name, value in pseudo_language.language_settings(pseudo_locale_path).items():
        setattr(settings, name, value)
