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
from tests.lessons import RELEASED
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
you.leave()
command = "export script --model nearest-mean -o predict.py"
assert main([*command.split(), str(RELEASED["softmax"])]) == 0
"""


def test_a_model_is_one_file_and_a_registration(tmp_path):
    for folder in ("linviz", "resources", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs/adding-a-model.md").read_text(encoding="utf-8")
    (source,) = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    (tmp_path / "linviz/models/nearest_mean.py").write_text(source, encoding="utf-8")
    listing = tmp_path / "linviz/models/__init__.py"
    text = listing.read_text().replace("naive_bayes,", "naive_bayes, nearest_mean,")
    listing.write_text(text.replace("fisher.MODEL,", "fisher.MODEL, nearest_mean.MODEL,"))

    result = subprocess.run([sys.executable, "-c", USE_IT], cwd=tmp_path, capture_output=True)
    assert result.returncode == 0 and b"Traceback" not in result.stderr, result.stderr.decode()
