import json
from pathlib import Path

import pytest

from linviz.cli import main
from linviz.files.scenes import deck_bytes
from linviz.scene.slide import Slide
from linviz.scene.view import View
from tests.files.helpers import BLACKBOARD
from tests.models.samples import BASE, scene_of


class Terminal:
    """Runs `linviz` in this process, in a folder that holds board.csv and deck.linviz."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, command, *more, status=0):
        code = main([*command.split(), *map(str, more)])
        self.out, self.err = self._capsys.readouterr()
        assert code == status, self.err
        return self.out

    def fit(self, command, *more):
        return json.loads(self(f"fit {command}", *more))

    def refusal(self, command, *more):
        assert self(command, *more, status=2) == ""
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def linviz(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("board.csv").write_text("u,v,class\n2,1,A\n0,3,A\n-1,-1,B\n1,-2,B\n1,0,B\nNA,1,B\n")
    slides = [
        Slide(scene_of("gaussian", BASE)),
        Slide(scene_of("perceptron", BLACKBOARD), View(step=1)),
    ]
    Path("deck.linviz").write_bytes(deck_bytes(slides))
    return Terminal(capsys)
