"""Brings each language's catalogues up to date, and compiles them.

python translating/update.py [CODE ...]    A code that is new, such as fr, starts that language.
"""

import importlib
import io
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

import linviz
from linviz import text
from linviz.files import lessons
from linviz.files.lesson_words import reworded

SOURCE = Path(linviz.__file__).parent
MARKS = {"tr": None, "message": None, "plural": (1, 2)}
COMMENTS = ("Translate",)  # a comment that begins so, on the line above, goes to the translator

Found = tuple[str | tuple[str, ...], str, list[str]]  # a message, where it is, and its comments


def program_messages() -> Iterator[Found]:
    with redirect_stderr(io.StringIO()):  # Babel warns of f-strings among a sentence's values
        marked = list(extract_from_dir(SOURCE, keywords=MARKS, comment_tags=COMMENTS))
    yield from ((message, Path(file).as_posix(), notes) for file, _, message, notes, _ in marked)
    for module in pkgutil.walk_packages([str(SOURCE)], "linviz."):
        if module.name != "linviz.__main__":
            importlib.import_module(module.name)
    yield from ((message, "declarations", []) for message in sorted(text.DECLARED) if message)


def course_messages() -> list[Found]:
    found: list[Found] = [
        (part.title, lessons.INDEX.name, []) for part in lessons.course().values()
    ]
    for name, path in lessons.paths().items():

        def note(message: str, name: str = name) -> str:
            found.append((message, name, []))
            return message

        reworded(path.read_bytes(), note)
    return found


def templates() -> dict[str, Catalog]:
    with text.in_english():
        found = {text.COURSE: course_messages(), text.PROGRAM: list(program_messages())}
    catalogues = {domain: Catalog(project="linviz") for domain in found}
    for domain, messages in found.items():
        for message, place, comments in messages:
            catalogues[domain].add(message, locations=[(place, 0)], auto_comments=comments)
    return catalogues


def update(code: str, domain: str, template: Catalog) -> int:
    """Gives the number of messages that are still to be translated or checked."""
    path = text.LOCALES / code / "LC_MESSAGES" / f"{domain}.po"
    catalogue = Catalog(code, project="linviz", fuzzy=False, header_comment="")
    if path.exists():
        with path.open("rb") as stream:
            catalogue = pofile.read_po(stream, code)
    catalogue.update(template, update_creation_date=False)
    for message in catalogue:  # Babel's guess at a format; the tests compare the placeholders
        message.flags -= {"python-format", "python-brace-format"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as stream:
        pofile.write_po(stream, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as stream:
        mofile.write_mo(stream, catalogue)
    strings = ((m, m.string if m.pluralizable else [m.string]) for m in catalogue if m.id)
    return sum(message.fuzzy or not all(forms or [""]) for message, forms in strings)


def main(codes: list[str]) -> None:
    made = templates()
    for code in sorted({*codes, *text.languages()} - {text.ENGLISH}):
        for domain, template in made.items():
            left = update(code, domain, template)
            print(f"{code}, {domain}.po: {left} of {len(template)} messages to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
