"""Sentences for users. Each is written whole, with named placeholders, so it can be translated."""

import sys

IS_MAC = sys.platform == "darwin"
CTRL = "Cmd" if IS_MAC else "Ctrl"  # the key that Qt calls Ctrl, as a sentence names it


def tr(sentence: str, /, **values: object) -> str:
    return sentence.format(**values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits the count, which both may name as `{count}`."""
    return (one if count == 1 else many).format(count=count, **values)
