"""A definition that only looks up a table of numbers, shown as a matrix."""

import re

from reports.formula import MAX_LENGTH, MAX_SIDE
from reports.results import Definition

_WIDEST = 80  # characters, or a matrix would be scaled down to fit the page
_NUMBER = r"-?[0-9]+(?:[./][0-9]+)?"
_NUMBERS = rf"{_NUMBER}(?:, {_NUMBER})*"
_ROW = rf"\[{_NUMBERS}\]\[j - 1\]"
_BODIES = {"i": rf"\[{_NUMBERS}\]\[i - 1\]", "i, j": rf"\[{_ROW}(?:, {_ROW})*\]\[i - 1\]"}


def defining(definition: Definition) -> list[str]:
    """The lines to typeset. Lists of lists, which is how a loss file is saved, are hard to read."""
    head = re.match(r"([^:]*\((i|i, j)\))(?: :=|\Z)", "".join(definition.latex[:1]))
    if not head or not re.fullmatch(_BODIES[head[2]], definition.body):
        return definition.latex
    rows = [row.split(", ") for row in re.findall(rf"\[({_NUMBERS})\]", definition.body)]
    if len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > MAX_SIDE:
        return definition.latex
    if sum(2 + max(map(len, column)) for column in zip(*rows, strict=True)) > _WIDEST:
        return definition.latex
    entries = r"\\".join("&".join(row) for row in rows)
    line = rf"{head[1]} := \begin{{bmatrix}}{entries}\end{{bmatrix}}_{{{head[2]}}}"
    return [line] if len(line) <= MAX_LENGTH else definition.latex
