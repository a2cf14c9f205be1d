"""Sentences for users. Each is written whole, with named placeholders, so it can be translated."""


def tr(sentence: str, /, **values: object) -> str:
    return sentence.format(**values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits the count, which both may name as `{count}`."""
    return (one if count == 1 else many).format(count=count, **values)
