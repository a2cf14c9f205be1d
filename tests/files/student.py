"""Reads an exercise's text as a student would, and its key's numbers as they are printed."""

import math
import re
from fractions import Fraction

import numpy as np

NUMBER = r"-?\d+(?:\.\d+)?"


def text_of(slide):
    return "\n".join(beat.say for beat in slide.beats).replace("\u00a0", " ").replace("−", "-")


def numbers(text):
    return [Fraction(each) for each in re.findall(NUMBER, text)]


class Sheet:
    def __init__(self, slide):
        self.text = text_of(slide)
        found = sorted(
            (int(n), k, *numbers(point))
            for k, listing in enumerate(re.findall(r"points?:\n(.*)", self.text))
            for n, point in re.findall(r"(\d+): \((.*?)\)", listing)
        )
        self.x = np.array([row[2:] for row in found])
        self.first = np.array([row[1] == 0 for row in found])
        self.classes = self.x[self.first], self.x[~self.first]
        self.phi = np.array([[Fraction(1), *x] for x in self.x])

    def given(self, before):
        """The number, or the numbers in brackets, after these words."""
        match = re.search(re.escape(before) + rf" (\(.*?\)|{NUMBER})", self.text)
        return np.array(numbers(match[1])) if "(" in match[1] else Fraction(match[1])

    @property
    def query(self):
        return self.given(r"_\mathrm{new} =")


def value(latex):
    """Of arithmetic, in fractions unless it has a root or a logarithm. None if it has symbols."""
    code = latex.replace(r"\left", "").replace(r"\right", "").replace(r"\;", "")
    code = re.sub(r"\\frac\{([^{}]*)\}\{((?:[^{}]|\{[^{}]*\})*)\}", r"((\1)/(\2))", code)
    code = re.sub(r"\\ln ([\d.]+|\(\(.*?\)\))", r"LN(\1)", code)
    code = re.sub(r"\\sqrt\{(.*?)\}", r"ROOT(\1)", code).replace(r"\sigma", "SIGMA")
    code = code.replace(r"\end{pmatrix}\begin", r"\end{pmatrix}@\begin")
    code = code.replace(r"\begin{pmatrix}", "M([[").replace(r"\end{pmatrix}", "]])")
    code = re.sub(r"\(([-\d./ ]+,[-\d./, ]+)\)", r"M([[\1]])", code)
    for old, new in ((r"\\", "],["), ("&", ","), (r"\cdot", "*"), (r"\div", "/"), ("^", "**")):
        code = code.replace(old, new)
    if re.search(r"[a-zE\\]", code):
        return None
    code = re.sub(r"(?<=[\d)]) ?(?=[(LM])", "*", code)
    code = re.sub(r"\d+(?:\.\d+)?", r"F('\g<0>')", code)
    names = {"F": Fraction, "M": np.array, "LN": math.log, "ROOT": math.sqrt}
    return eval(code, names | {"SIGMA": lambda a: 1 / (1 + math.exp(-a))})


def same(first, second):
    """Exactly, if both are fractions."""
    pairs = zip(np.ravel(first), np.ravel(second), strict=True)
    return all(math.isclose(a, b) if isinstance(a - b, float) else a == b for a, b in pairs)


class Key:
    """Every chain of equalities in it must hold, and every approximation be rightly rounded."""

    def __init__(self, slide):
        self.text, self.values = text_of(slide), {}
        for formula in re.findall(r"\$\$?(.+?)\$\$?", self.text):
            chain, _, near = re.sub(r" \\tag\{.*", "", formula).partition(r" \approx ")
            name, *sides = chain.split(" = ")
            if found := [each for each in map(value, sides) if each is not None]:
                assert all(same(each, found[-1]) for each in found), formula
                assert not near or float(near.replace(r" \times 10^{", "e").strip("}")) == float(
                    f"{float(found[-1]):.3g}"
                ), formula
                name = re.sub(r"\\(?:math[a-z]+|boldsymbol|left|right)|[\\{} ]", "", name)
                self.values.setdefault(name, []).append(found[-1])

    def has(self, name, *expected):
        return len(self.values[name]) == len(expected) and all(
            map(same, self.values[name], expected)
        )

    def chooses(self, is_first):
        return self.text.endswith(rf"goes to $\mathcal{{C}}_{{{2 - bool(is_first)}}}$.")

    def has_boundary(self, w0, w1, w2):
        (line,) = re.findall(r"\$\$(.*x_\d.*) = 0\$\$", self.text)
        line = re.sub(r"(?<=[\d}])x", r" \\cdot x", line)
        return all(
            same(
                value(line.replace("x_1", f"({a})").replace("x_2", f"({b})")), w0 + w1 * a + w2 * b
            )
            for a, b in ((0, 0), (1, 0), (0, 1))
        )

    @property
    def mistakes(self):
        match = re.search(r"Points? ([\d, ]+) (?:is|are) misclassified|No point is", self.text)
        return [int(n) - 1 for n in numbers(match[1] or "")]


def eliminate(a, b):
    """Gauss–Jordan, for a positive definite matrix."""
    rows = np.column_stack([a, b])
    for i in range(len(rows)):
        rows[i] = rows[i] / rows[i, i]
        for j in set(range(len(rows))) - {i}:
            rows[j] = rows[j] - rows[j, i] * rows[i]
    return rows[:, -1]
