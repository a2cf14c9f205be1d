import re
from pathlib import Path

from linviz.files.lessons import lesson_ids


def test_every_lesson_has_one_test_of_its_claims():
    files = Path(__file__).parent.glob("test_claims_*.py")
    source = "\n".join(path.read_text(encoding="utf-8") for path in files)
    tested = re.findall(r"^def test_(\w+)\(lesson\):", source, re.MULTILINE)
    assert sorted(name.replace("_", "-") for name in tested) == sorted(lesson_ids())
