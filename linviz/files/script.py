"""A classifier as a standalone numpy script, with only the code that this fit needs.

Users' text enters only through repr(), so it can never become code.
"""

from collections.abc import Sequence
from typing import Any

from linviz.files.projection import projection_code
from linviz.models.classifier import Classifier
from linviz.models.decision import Rule
from linviz.models.export import Code, matrix

_OPENING = '''"""A classifier exported from linviz: {model}.

Import predict(), or run this file with a point's {inputs} as its arguments.
"""

{imports}

import numpy as np'''

_MAIN = """if __name__ == "__main__":
    points = np.array(sys.argv[1:] or {origin}, dtype=float).reshape(-1, {width})
    for point, label in zip(points.tolist(), predict(points)):
        print(point, label)"""


def script_bytes(classifier: Classifier, record: dict[str, Any]) -> bytes:
    """`record` is the entries of its weights file."""
    code, rule = classifier.code(), classifier.rule
    imports = "\n".join(f"import {module}" for module in sorted({*code.imports, "sys"}))
    constants = [f"AXES = {record['axes']!r}", f"CLASSES = {record['classes']!r}", *code.constants]
    if rule.loss is not None:
        constants += ["# Rows are the true class, columns the choice.", matrix("LOSS", rule.loss)]
    if rule.reject:
        constants.append(f"REJECT = {rule.reject!r}")
    inputs, width, first, choice = "two coordinates", 2, [], _choice(code, rule)
    if projection := record.get("projection"):
        inputs, width = "MEASUREMENTS", len(projection["columns"])
        first = ["measured, X = X, project(X)"]
        choice = [line.replace("predict_proba(X)", "predict_proba(measured)") for line in choice]
    opening = _OPENING.format(model=record["model"], imports=imports, inputs=inputs)
    blocks = ["\n".join([opening, "", *constants])]
    blocks += [*(projection_code(projection) if projection else ()), *code.functions]
    if code.posteriors:
        summary = "A column of posteriors for each class."
        blocks.append(_function("predict_proba", summary, [*first, *code.posteriors]))
    summary = "The class of each point, or None if undecided."
    blocks += [_function("predict", summary, [*first, *choice])]
    blocks.append(_MAIN.format(origin=[0] * width, width=width))
    return ("\n\n\n".join(blocks) + "\n").encode()


def _choice(code: Code, rule: Rule) -> list[str]:
    lines, undecided = list(code.choice), list(code.undecided)
    if rule.loss is not None:
        lines = ["chosen = (predict_proba(X) @ LOSS).argmin(axis=1)  # the least expected loss"]
    if rule.reject:
        lines.append("slack = 1e-12 * (1 - REJECT)  # rounding must not reject an equal posterior")
        undecided.append("predict_proba(X).max(axis=1) < REJECT - slack")
    if not undecided:
        return [*lines, "return [CLASSES[k] for k in chosen]"]
    marks = [f"chosen[{condition}] = -1" for condition in undecided]
    return [*lines, *marks, "return [CLASSES[k] if k >= 0 else None for k in chosen]"]


def _function(name: str, summary: str, body: Sequence[str]) -> str:
    return "\n    ".join([f"def {name}(X):", f'"""{summary}"""', *body])
