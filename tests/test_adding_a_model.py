"""Follows docs/adding-a-model.md in a copy of the project."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
USE_IT = """
import numpy as np
from sklearn.neighbors import NearestCentroid

import linviz
from linviz.cli import main
from linviz.scene.slide import Slide
from tests.lessons import RELEASED, assert_reads
from tests.models.samples import PROBES, blobs, scene_of
from tests.ui.lecturer import Lecturer
from tests.ui.test_models import colour_agrees

for n_classes in (2, 3):
    x, y = blobs(n_classes, radius=2.5, size=8)
    ours = linviz.fit("nearest-mean", x, y).predict(PROBES)
    assert np.array_equal(ours, NearestCentroid().fit(x, y).predict(PROBES))

you = Lecturer([Slide.showing(scene_of("logistic", (x, y)))])
you.click("model-nearest-mean")
you.pick("setting-features", "quadratic")
assert you.scene.model(0).title == "Nearest mean" and you.reads("formula") and you.reads("weights")
assert colour_agrees(you) > 0.93
you.canvas.setFocus()
you.press("K")
you.type("beat-say", r"$\\link{mu1}{m} = \\val[4]{mu1}$", enter=False)
you.press("Esc")
assert_reads(you.value("mu1"), x[y == 0].mean(axis=0))
assert "mu1" in you.canvas.plots[0].linked
you.leave()
command = "export script --model nearest-mean -o predict.py"
assert main([*command.split(), str(RELEASED["softmax"])]) == 0
"""


def test_a_model_is_its_own_files_and_a_registration(tmp_path):
    for folder in ("linviz", "resources", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs/adding-a-model.md").read_text(encoding="utf-8")
    source, quantities = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    (tmp_path / "linviz/models/nearest_mean.py").write_text(source, encoding="utf-8")
    listing = tmp_path / "linviz/models/__init__.py"
    text = listing.read_text().replace("naive_bayes,", "naive_bayes, nearest_mean,")
    listing.write_text(text.replace("fisher.MODEL,", "fisher.MODEL, nearest_mean.MODEL,"))
    folder = tmp_path / "linviz/figures/quantities"
    (folder / "nearest_mean.py").write_text(quantities, encoding="utf-8")
    text = (
        (folder / "__init__.py").read_text().replace("naive_bayes,", "naive_bayes, nearest_mean,")
    )
    own = '"nearest-mean": nearest_mean.QUANTITIES, "fisher":'
    (folder / "__init__.py").write_text(text.replace('"fisher":', own))

    result = subprocess.run([sys.executable, "-c", USE_IT], cwd=tmp_path, capture_output=True)
    assert result.returncode == 0 and b"Traceback" not in result.stderr, result.stderr.decode()
