import pytest

from linviz import text
from tests.languages import pseudo


@pytest.fixture(scope="session")
def pseudo_locales(tmp_path_factory):
    return pseudo.build(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def pseudo_language(pseudo_locales, monkeypatch):
    """Speaks it, and gives its code. The real languages are there too."""
    monkeypatch.setattr(text, "LOCALES", pseudo_locales)
    text.speak(pseudo.CODE)
    yield pseudo.CODE
    text.speak(text.ENGLISH)
