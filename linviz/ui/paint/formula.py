"""LaTeX as SVG, typeset once and kept."""

import threading
from functools import cache

from linviz.figures.theme import Colour

SIZE = 21

_one_at_a_time = threading.Lock()  # ziamath reads its font through one shared file


@cache
def typeset(latex: str, ink: Colour) -> bytes:
    with _one_at_a_time:
        import ziamath  # slow to import, so not before the first picture

        ziamath.config.svg2 = False  # Qt reads SVG 1.1
        return ziamath.Latex(latex, size=SIZE, color=ink).svg().encode()
