"""The commands and snippets in the manual, run as they are printed."""

import re
import shlex
import shutil
from pathlib import Path
from unittest.mock import create_autospec

import pytest

from linviz.files.scenes import parse_deck
from linviz.files.sources import open_source
from linviz.resources import RESOURCES
from linviz.ui import launch

DOCS = Path(__file__).resolve().parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert found
    return found


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("page", ["command-line.md", "files.md"])
def test_the_commands_and_snippets_run(linviz, monkeypatch, page):
    monkeypatch.setattr(launch, "open_window", create_autospec(launch.open_window))
    shutil.copytree(RESOURCES / "datasets", "resources/datasets")
    shutil.copytree(DOCS, "docs")
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "linviz"
        linviz("", *arguments)
        assert "-o" not in arguments or Path(arguments[arguments.index("-o") + 1]).exists()
    exec("\n".join(blocks(page, "python")), {})


def test_the_example_files_open(tmp_path):
    (scene_file,), (table,) = blocks("files.md", "json"), blocks("files.md", "csv")
    assert parse_deck(scene_file.encode()).slides[0].scene.model(0).id == "perceptron"
    (tmp_path / "table.csv").write_text(table)
    assert open_source(str(tmp_path / "table.csv")).slides[0].scene.axes == ("length", "width")
