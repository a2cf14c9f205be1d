"""How a classifier describes itself as plain numpy. files/script.py puts the pieces together."""

from dataclasses import dataclass

from linviz.models.data import Array


@dataclass(frozen=True)
class Code:
    """Pieces of Python source. The functions include `scores(X)`, with a row for each point."""

    constants: tuple[str, ...] = ()
    functions: tuple[str, ...] = ()
    posteriors: tuple[str, ...] = ()  # the body of predict_proba(X), if there are posteriors
    choice: tuple[str, ...] = ("chosen = scores(X).argmax(axis=1)",)  # lines of predict(X)
    undecided: tuple[str, ...] = ()  # conditions under which predict(X) chooses no class
    imports: tuple[str, ...] = ()  # modules besides numpy


def matrix(name: str, rows: Array) -> str:
    """An assignment that keeps every digit."""
    return "\n".join([f"{name} = np.array([", *(f"    {row.tolist()!r}," for row in rows), "])"])
