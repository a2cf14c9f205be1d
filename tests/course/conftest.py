import pytest

from linviz.files.lessons import load_lesson
from tests.course.trying import Lesson


@pytest.fixture
def lesson(request):
    """The one that the test is named after."""
    return Lesson(load_lesson(request.node.name.removeprefix("test_").replace("_", "-")))
