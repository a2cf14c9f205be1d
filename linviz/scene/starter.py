"""What a new window opens on."""

from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from linviz.text import message

HINT = message("Click to add a point, drag to move it, right-click to remove it.")


def starter_slide() -> Slide:
    """Just separable, so that the perceptron has a short run to show."""
    return Slide.showing(generate("blobs", size=30, noise=1.15, seed=108, n_classes=2))
