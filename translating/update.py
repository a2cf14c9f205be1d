"""Brings each language's catalogues up to date, and compiles them.

python translating/update.py [CODE ...]    A code that is new, such as fr, starts that language.
"""

import importlib
import io
import pkgutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import extract_from_dir

import linviz
from linviz import text
from linviz.files import lessons
from linviz.files.lesson_words import reworded

SOURCE = Path(linviz.__file__).parent
MARKS = {"tr": None, "refusal": None, "message": None, "plural": (1, 2)}
COMMENTS = ("Translate",)  # a comment that begins so, on the line above, goes to the translator

Found = tuple[str | tuple[str, ...], str, list[str]]  # a message, where it is, and its comments

_NOT_KEPT = ("Project-Id-Version", "POT-Creation-Date", "Generated-By")  # they change by themselves
_INVENTED = ("EMAIL@ADDRESS", "YEAR-MO-DA", "LL@li.org")


class _Catalogue(Catalog):
    """Its header has what a translator filled in, and none of Babel's stand-ins."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        *headers, (name, value) = [("Project-Id-Version", "linviz")] + [
            (name, value)
            for name, value in self._get_mime_headers()
            if name not in _NOT_KEPT and value and not any(each in value for each in _INVENTED)
        ]
        return [*headers, (name, value + "\n")]  # Babel ends only the lines before the last

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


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


def po_path(code: str, domain: str) -> Path:
    return text.LOCALES / code / "LC_MESSAGES" / f"{domain}.po"


def read(code: str, domain: str) -> Catalog:
    """An empty one, for a language that is new."""
    catalogue = _Catalogue(code, fuzzy=False, header_comment="")
    if (path := po_path(code, domain)).exists():
        with path.open("rb") as stream:
            pofile.PoFileParser(catalogue, abort_invalid=True).parse(stream)
    return catalogue


def update(code: str, domain: str, template: Catalog) -> int:
    """Gives the number of messages that are still to be translated or checked."""
    path, catalogue = po_path(code, domain), read(code, domain)
    catalogue.update(template, update_creation_date=False)
    for message in catalogue:  # Babel's guess at a format; the tests compare the placeholders
        message.flags -= {"python-format", "python-brace-format"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as stream:
        pofile.write_po(stream, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    return sum(not is_done(message) for message in catalogue if message.id)


def is_done(message: Message) -> bool:
    forms = message.string if message.pluralizable else [message.string]
    return not message.fuzzy and all(forms or [""])


def compiled(catalogue: Catalog) -> bytes:
    """Babel would fill a plural's empty forms with English, chosen by this language's rule."""
    done, stream = _Catalogue(catalogue.locale, fuzzy=False), io.BytesIO()
    done.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if message.id and is_done(message):
            done[message.id] = message
    mofile.write_mo(stream, done)
    return stream.getvalue()


def main(codes: list[str]) -> None:
    made = templates()
    for code in sorted({*codes, *text.languages()} - {text.ENGLISH}):
        for domain, template in made.items():
            left = update(code, domain, template)
            print(f"{code}, {domain}.po: {left} of {len(template)} messages to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
