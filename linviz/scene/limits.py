"""How much a scene can hold."""

MAX_POINTS = 200_000
MAX_CLASSES = 16
MAX_PANES = 4
MAX_COORDINATE = 1e30  # cubic features and their squares still fit in a float
MAX_BEATS = 200
MAX_LETTERS = 5000  # in a beat's text, or its notes
