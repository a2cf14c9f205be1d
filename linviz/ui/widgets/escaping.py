"""A user's text, made safe for the places where Qt would read it as markup."""

import html


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""  # or an empty box would pop up


def button_text(text: str) -> str:
    """For a button or a menu, where a lone & would mark a shortcut."""
    return " ".join(text.replace("&", "&&").splitlines())
