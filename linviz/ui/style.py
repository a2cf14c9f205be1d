"""The window's style sheet and icons, in the colours of a theme."""

from functools import cache, lru_cache
from string import Template

import msgspec
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from linviz.figures.theme import Colour, mix
from linviz.resources import RESOURCES
from linviz.ui.paint.markers import draw_marker
from linviz.ui.paint.text import painted
from linviz.ui.state.appearance import Appearance

FOLDER = RESOURCES / "style"
ICON, TEXT = 20, 14  # pixels
_SVG = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><g fill='none' stroke='INK' "
    "stroke-width='1.8' stroke-linecap='round' stroke-linejoin='round'>{}</g></svg>"
)


def style_sheet(appearance: Appearance) -> str:
    theme = appearance.theme
    return Template((FOLDER / "window.qss").read_text(encoding="utf-8")).substitute(
        vars(theme),
        control=theme.classes[0],
        hover=mix(theme.panel, theme.faint, 0.4),
        folder=FOLDER.as_posix(),
    )


def scale_text(widget: QWidget, scale: float, size: int = TEXT) -> None:
    """Of a widget and all in it. Changing the window's own sheet would restyle every control."""
    if (sheet := f"QWidget {{ font-size: {round(size * scale)}px; }}") != widget.styleSheet():
        widget.setStyleSheet(sheet)
        widget.ensurePolished()


def icon_svg(name: str, ink: Colour) -> bytes:
    return _SVG.format(_drawings()[name]).replace("INK", ink).encode()


@cache
def icon(name: str, ink: Colour) -> QIcon:
    renderer = QSvgRenderer(QByteArray(icon_svg(name, ink)))
    result = QIcon()
    for side in (ICON, 2 * ICON, 4 * ICON):
        result.addPixmap(QPixmap(painted(side, side, renderer.render)))
    return result


@lru_cache(maxsize=64)
def marker_icon(shape: int, ink: Colour) -> QIcon:
    picture = painted(2 * ICON, 2 * ICON, lambda p: draw_marker(p, ICON, ICON, shape, ink, 26))
    return QIcon(QPixmap(picture))


@cache
def _drawings() -> dict[str, str]:
    return msgspec.json.decode((FOLDER / "icons.json").read_bytes())
