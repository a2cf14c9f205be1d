from pathlib import Path

from tests.files.helpers import BLACKBOARD
from tests.models.samples import scene_of


def test_the_dialog_offers_each_model_and_the_scene(launch, monkeypatch):
    def typeset(slides):
        return "\n".join(beat.say for slide in slides for beat in slide.beats).encode()

    monkeypatch.setattr("linviz.ui.export.study_notes.worksheets", typeset)
    you = launch(scene_of("fisher", BLACKBOARD))
    answer = you._answer

    def choosing(dialog, given):
        if isinstance(given, tuple):
            you._back()
            you.pick(*given)
            assert not you.sees("setting-fewest")
            given = {}
        answer(dialog, given)

    you._answer = choosing
    you.answering(lambda: you.menu("export-homework"), ("setting-model", "Gaussian"), Path.cwd())
    assert Path("homework/exercises.pdf").read_bytes().count(b"as a Gaussian") == 5
    you.answering(
        lambda: you.menu("export-homework"),
        ("setting-source", "this scene, as it is on show"),
        Path.cwd(),
    )
    assert Path("homework-2/exercises.pdf").read_bytes().count(b"Fisher's") == 1
