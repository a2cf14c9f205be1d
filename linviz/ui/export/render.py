"""Slides as pictures: PNG, SVG, PDF, GIF and numbered frames. None of it needs a display."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from shiboken6 import delete

from linviz.errors import refusal
from linviz.figures.figure import Figure
from linviz.files.atomic import write_folder
from linviz.jobs import checkpoint, tracked
from linviz.scene.fit_cache import FitCache
from linviz.scene.slide import Slide
from linviz.ui.application import application
from linviz.ui.export.pdf import pdf_bytes
from linviz.ui.paint.outlines import with_korean_outlined
from linviz.ui.paint.page import Page
from linviz.ui.paint.typefaces import FAMILY

Size = tuple[int, int]

DEFAULT_SIZE, GIF_SIZE = (1600, 1000), (800, 500)
SHORTEST, LONGEST, MOST_PIXELS = 16, 16_384, 150_000_000
MOST_GIF_PIXELS = 600_000_000  # over all frames, which are held in memory at a byte a pixel
MOST_TWEENED = 30  # longer runs get one frame to a step
PHASES = (0.14, 0.28, 0.39, 0.49, 0.6, 0.68, 0.76, 0.84, 0.92, 1.0)


def headless() -> None:
    application(headless=True)


def page_bytes(page: Page, suffix: str, size: Size) -> bytes:
    match suffix.lower():
        case ".png":
            return _png(image(page, size))
        case ".svg":
            return _svg(page, size)
        case ".pdf":
            return pdf_bytes(iter([page]), 1, _checked(size))
    raise refusal("A figure is saved as .png, .svg or .pdf, not '{suffix}'.", suffix=suffix)


def deck_pdf(
    slides: Sequence[Slide], size: Size = DEFAULT_SIZE, explanation: bool = False
) -> bytes:
    shown, fit = (slide.revealed() for slide in tracked(slides)), FitCache().fit
    pages = (Page(Figure.of(slide, fit), explanation, slide, fit=fit) for slide in shown)
    return pdf_bytes(pages, len(slides), _checked(size))


def gif_bytes(last: Page, size: Size) -> bytes:
    from PIL import Image

    pages = _run(last, tweened=True)
    if len(pages) * size[0] * size[1] > MOST_GIF_PIXELS:
        raise refusal(
            "A GIF of {count:,} frames is too large; choose a smaller size or fewer steps.",
            count=len(pages),
        )
    frames = [
        Image.frombytes("RGB", size, picture.constBits(), "raw", "BGRX").quantize(
            method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
        )
        for picture in (image(page, size) for page in tracked(pages))
    ]
    pause = 900 if pages[-1].figure.step <= MOST_TWEENED else 100
    durations = [pause if page.figure.phase == 1 else 90 for page in pages[:-1]] + [2500]
    stream = io.BytesIO()
    frames[0].save(
        stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    return stream.getvalue()


def write_frames(folder: Path, last: Page, size: Size) -> None:
    """One PNG for each step. Nothing is written until all are drawn, so cancelling leaves none."""
    frames = [_png(image(page, size)) for page in tracked(_run(last, tweened=False))]
    names = [f"step-{step:04}.png" for step in range(len(frames))]
    if stale := {path.name for path in folder.glob("step-*.png")} - set(names):
        raise refusal(
            "{folder} holds {name} from a longer run; choose another folder.",
            folder=folder,
            name=min(stale),
        )
    write_folder(folder, dict(zip(names, frames, strict=True)))


def image(page: Page, size: Size) -> QImage:
    picture = QImage(*_checked(size), QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        page.paint(painter, *size)
    return picture


def _run(page: Page, tweened: bool) -> list[Page]:
    """From step 0 to the page's."""
    figure = page.figure
    if not figure.steps:
        raise refusal(
            "This fit has no steps to animate; choose a model that is trained step by step."
        )
    phases = PHASES if tweened and figure.step <= MOST_TWEENED else (1.0,)
    instants = [(0, 1.0), *((step + 1, phase) for step in range(figure.step) for phase in phases)]
    return [
        replace(
            page,
            counts_steps=True,
            figure=replace(
                figure, view=replace(figure.view, step=step, concealed=False), phase=phase
            ),
        )
        for step, phase in instants
    ]


def _png(picture: QImage) -> bytes:
    buffer = QBuffer()
    picture.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _svg(page: Page, size: Size) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
    buffer.open(QBuffer.OpenModeFlag.ReadWrite)
    generator.setOutputDevice(buffer)
    generator.setSize(QSize(*_checked(size)))
    generator.setViewBox(QRect(0, 0, *size))
    generator.setResolution(96)
    generator.setTitle("linviz figure")
    generator.setDescription(page.figure.outcomes[0].model.title)
    painter = QPainter(generator)
    try:
        page.paint(painter, *size)
    finally:
        delete(painter)  # writes the file, as end() would, but lets the window run meanwhile
    buffer.seek(0)
    family = f'font-family="{FAMILY}'.encode()  # the reader may not have the font
    parts = []
    while not buffer.atEnd():  # some whole lines at a time, as a crowd makes tens of megabytes
        checkpoint()
        lines = bytes((buffer.read(1 << 20) + buffer.readLine()).data())
        parts.append(lines.replace(family, family + b", Helvetica, Arial, sans-serif"))
    in_pixels = b'width="%d" height="%d"' % size  # Qt gives rounded millimetres
    parts[0] = re.sub(rb'width="[\d.]+mm" height="[\d.]+mm"', in_pixels, parts[0], count=1)
    return with_korean_outlined(b"".join(parts))


def _checked(size: Size) -> Size:
    if not SHORTEST <= min(size) <= max(size) <= LONGEST or size[0] * size[1] > MOST_PIXELS:
        raise refusal(
            "Each side of a picture is {least} to {most:,} pixels, and the whole at most "
            "{millions} million; {width}x{height} is not.",
            least=SHORTEST,
            most=LONGEST,
            millions=MOST_PIXELS // 10**6,
            width=size[0],
            height=size[1],
        )
    return size
