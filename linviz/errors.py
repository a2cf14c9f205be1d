from linviz.text import tr


class InputError(ValueError):
    """Something the user gave cannot be used. The message is one line that names the cause."""

    def __init__(self, message: str, in_window: str | None = None) -> None:
        """A message that names a command-line flag comes with another for the window."""
        super().__init__(message)
        self.in_window = in_window or message


def refusal(sentence: str, /, **values: object) -> InputError:
    """The error for a sentence with named placeholders, in the user's language."""
    return InputError(tr(sentence, **values))
