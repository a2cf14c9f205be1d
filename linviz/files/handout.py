"""A deck as study notes: standard Markdown and LaTeX, with its pictures in a folder beside it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from linviz.figures.board import latex
from linviz.figures.board.lines import Line, worked_line
from linviz.figures.board.markdown import Maths, Paragraph, Text, paragraphs
from linviz.figures.figure import Figure
from linviz.figures.names import pane_name
from linviz.files.atomic import write_folder
from linviz.jobs import tracked
from linviz.scene.changes import Changes, Picture
from linviz.scene.fitting import Outcome, fit_pane
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.text import plural, tr

_SPECIAL = re.compile(r"[\\`*_\[\]<>$&#|~]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


@dataclass
class Handout:
    draw: Callable[[Figure], bytes]  # as PNG
    fault: Callable[[Maths, Line], str]  # why a formula cannot be typeset, if it cannot
    with_notes: bool = False
    fit: Callable[[Scene, int], Outcome] = fit_pane
    _files: dict[str, bytes] = field(default_factory=dict)

    def write(self, path: Path, slides: Sequence[Slide]) -> None:
        """Each slide goes up to its beat on show. The files are written together or not at all."""
        folder = f"{path.stem}-pictures"
        blocks: list[str] = []
        for number, slide in enumerate(tracked(slides), start=1):
            blocks += self._scene(slide, number, folder)
        write_folder(
            path.parent,
            {**self._files, path.name: ("\n\n".join(blocks) + "\n").encode(errors="replace")},
        )

    def _scene(self, slide: Slide, number: int, folder: str) -> Iterator[str]:
        title = slide.heading or tr("Scene {number}", number=number)
        yield f"## {_text(' '.join(title.split()))}"
        then, drawn = slide.at(1) if slide.beats else slide.revealed(), None
        for beat in tracked(range(1, max(slide.number, 1) + 1)):
            then = then.at(beat)
            figure = Figure.of(then, self.fit)
            said = [slide.caption * (beat == 1), then.beat.say if then.beat else ""]
            yield from (self._markdown(text, figure) for text in said if text.strip())
            if len(then.scene.points) and not (drawn and _look_alike(drawn, figure)):
                name, drawn = f"{folder}/scene-{number:02}-{beat:02}.png", figure
                self._files[name] = self.draw(figure)
                yield f"![{_text(_described(figure))}]({quote(name)})"
            if self.with_notes and then.beat and then.beat.notes.strip():
                notes = f"**{tr('Notes')}**\n\n{self._markdown(then.beat.notes, figure)}"
                yield "\n".join(f"> {line}".rstrip() for line in notes.split("\n"))
        if slide.try_this and slide.number == len(slide.beats):
            yield _text(tr("Try this: {question}", question=slide.try_this.strip()))

    def _markdown(self, text: str, figure: Figure) -> str:
        """Written afresh from what was parsed, so that nothing in it can be HTML or a link."""
        line = worked_line(0, text, figure.focus)
        return "\n\n".join(self._paragraph(each, line) for each in paragraphs(text))

    def _paragraph(self, paragraph: Paragraph, line: Line) -> str:
        body = "".join(
            _styled(run) if isinstance(run, Text) else self._formula(run, line)
            for run in paragraph.runs
        )
        indent = "    " * paragraph.depth
        mark = paragraph.bullet.replace("•", "-").ljust(3) + " "
        return (indent[4:] + mark if paragraph.bullet else indent) + body.replace(
            "\n", "\n" + indent
        )

    def _formula(self, maths: Maths, line: Line) -> str:
        if self.fault(maths, line):
            return _text(maths.source)
        source = latex.filled(maths.latex, lambda each: line.values[each].latex, lambda _: "")
        # A reader that knows no formulas would take a < for the start of a tag.
        source = re.sub(r"<(?=[a-zA-Z/!?])", "< ", source).replace("](", "] (")
        if not maths.is_displayed:
            return f"${source}$"
        return f"$$\n{_standard(latex.rows(source))}\n$$"


def _standard(rows: Sequence[latex.Row]) -> str:
    """`aligned` and `gathered` work between dollars everywhere, but allow one tag in all."""
    if len(rows) == 1:
        (row,) = rows
        return f"{row.left} {row.right}".strip() + (rf" \tag{{{row.tag}}}" if row.tag else "")
    kind = "aligned" if any(row.right for row in rows) else "gathered"
    lines = (
        (f"{row.left} &{row.right}" if kind == "aligned" else row.left)
        + (rf" \qquad \text{{({row.tag})}}" if row.tag else "")
        for row in rows
    )
    return rf"\begin{{{kind}}} " + r" \\ ".join(lines) + rf" \end{{{kind}}}"


def _described(figure: Figure) -> str:
    scene = figure.scene
    models = ", ".join(pane_name(scene, pane) for pane in range(len(scene.panes)))
    one, many = "A plot of {count} point: {models}", "A plot of {count:,} points: {models}"
    return plural(one, many, len(scene.points), models=models)


def _look_alike(first: Figure, second: Figure) -> bool:
    pictures = (Picture(each.scene, each.view) for each in (first, second))
    return first.links == second.links and not Changes.between(*pictures)


def _styled(run: Text) -> str:
    stars = "*" * (2 * run.bold + run.italic)
    return re.sub(r"\S.*\S|\S", lambda words: stars + words[0] + stars, _text(run.text))


def _text(text: str) -> str:
    """It stays text in any reader, and keeps its line breaks."""
    lines = (line.lstrip(" \t") if n else line for n, line in enumerate(text.split("\n")))
    return _SPECIAL.sub(r"\\\g<0>", "\n".join(lines)).replace("\n", "  \n")
