"""The words of a lesson's file, which are all that a language changes in it."""

import json
import re
from collections.abc import Callable
from typing import Any

from linviz.text import in_formula

Change = Callable[[str], str]

_DISPLAYED = re.compile(r"\n(?=\$\$|\\begin)")
# `name` is a class's, and `names` are the measurements'.
_WORDS = ("title", "try_this", "name", "axes", "names")
_MARKDOWN = ("caption", "say", "notes")


def reworded(content: bytes, change: Change) -> bytes:
    r"""`change` is given each paragraph, less its displayed formula, and each \text's words."""

    def words(value: Any) -> Any:
        return change(value) if isinstance(value, str) else list(map(change, value))

    def paragraph(text: str) -> str:
        prose, *displayed = _DISPLAYED.split(text, maxsplit=1)
        return in_formula("\n".join([change(prose), *displayed]), change)

    def part(stored: dict[str, Any]) -> dict[str, Any]:
        stored |= {key: words(stored[key]) for key in _WORDS if key in stored}
        return stored | {
            key: "\n\n".join(map(paragraph, stored[key].split("\n\n")))
            for key in _MARKDOWN
            if key in stored
        }

    return json.dumps(json.loads(content, object_hook=part)).encode()
