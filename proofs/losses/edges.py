"""Whether the first row and the first column of a table are labels. docs/losses.md has the rule."""

import re
from collections.abc import Sequence

from proofs.language.errors import InputError
from proofs.losses.options import Reading
from proofs.losses.orientation import role
from proofs.tables.cells import is_number, is_word, rises, rough, steps
from proofs.tables.grid import Grid

Lines = Sequence[Sequence[str]]  # the rows of a table, or its columns
_EDGES = (("row", "header"), ("column", "row-labels"))  # each with its option


def worded(cells: Sequence[str]) -> bool:
    return any(map(is_word, cells)) and not any(map(is_number, cells))


def labelled_edges(grid: Grid, reading: Reading, cornerless: bool) -> tuple[bool, bool]:
    """For the first row, and the first column. A header may have been written `cornerless`."""
    rows = [tuple(cells) for _, cells in grid.rows]
    sides, corner = (rows, list(zip(*rows, strict=True))), rows[0][0]
    edges = [lines[0][1:] for lines in sides]
    shared = min(map(len, edges))
    # A corner with a digit may be a damaged entry of a symmetric table.
    named = cornerless or (is_word(corner) and not re.search(r"(?<!^Unnamed: )\d", corner))
    mirrored = named and shared > 1 and edges[0][:shared] == edges[1][:shared]
    both = mirrored or "\\" in corner or not (corner or cornerless) or all(map(worded, edges))
    known = [cornerless or reading.header, reading.row_labels]

    def settle(k: int, labels: bool, noted: bool) -> None:
        known[k], (line, option) = labels, _EDGES[k]
        meaning, other = ("labels", f"no-{option}") if labels else ("losses", option)
        note = f"The numbers in the first {line} were read as {meaning}. If they are not, give"
        grid.notes += [f"{note} --{other}."] * noted

    for k, lines in enumerate(sides):
        if known[k] is None and (len(lines) == 1 or both or worded(lines[0])):
            settle(k, len(lines) > 1, len(lines) > 1 and any(map(is_number, edges[k])))
    _refuse_stray_word(grid, known)
    for k, lines in enumerate(sides):
        if known[k] is not None:
            continue
        numbers = [line[bool(known[1 - k]) :] for line in lines]
        names = [line[0] for line in lines] if known[1 - k] and not is_number(corner) else None
        if not _may_be_labels(numbers, names):
            settle(k, False, False)
        elif _diagonal_starts_here(numbers, names):
            settle(k, False, True)
        # Not so for a column, which may be one more report, such as abstaining.
        elif names and k == 0 and _zero_diagonal(numbers[1:]) and rises(numbers[0]):
            settle(k, True, True)
        else:
            line, option = _EDGES[k]
            raise InputError(
                f"{grid.place(grid.rows[k][0], 0 if k else None)}: the numbers in this {line} may "
                f"be labels or losses. Give --{option} if they are labels, or else --no-{option}"
            )
    return bool(known[0]), bool(known[1])


def _refuse_stray_word(grid: Grid, known: list[bool | None]) -> None:
    """A word among numbers may be a label or a slip. Away from the edges it is a slip."""
    for number, cells in grid.rows[1:] if None in known else ():
        if word := next(filter(is_word, cells[1:]), None):
            where = grid.place(number, cells.index(word, 1))
            raise InputError(f"{where}: {word[:40]!r} is not a number")
    for i, (number, cells) in enumerate(grid.rows):
        for j, cell in enumerate(cells[:1] if i else cells):
            edges = [k for k in (0, 1) if not (i, j)[k]]
            if is_word(cell) and not any(known[k] for k in edges):
                options = " or ".join(f"--{_EDGES[k][1]}" for k in edges if known[k] is None)
                advice = f". If it is a label, give {options}" * bool(options)
                raise InputError(f"{grid.place(number, j)}: {cell[:40]!r} is not a number{advice}")


def _may_be_labels(numbers: Lines, names: Sequence[str] | None) -> bool:
    """Of the first line. `names` are the labels of all lines, the first being the corner."""
    first, gaps = numbers[0], set(steps(numbers[0]))
    if len(first) < 2 or len(set(first)) < len(first) or not all(map(is_number, first)):
        return False
    counts = len(gaps) == 1 and (len(first) > 2 or first in (("0", "1"), ("1", "2")))
    inner = [line[1:] for line in numbers[1:]]
    return bool(names) or counts or _zero_diagonal(numbers[1:]) or _zero_diagonal(inner)


def _diagonal_starts_here(numbers: Lines, names: Sequence[str] | None) -> bool:
    side = min(len(numbers), len(numbers[0]))
    square = [line[:side] for line in numbers[:side]]
    if not (names and len(numbers) > 2 and rises(numbers[0])):
        return _zero_diagonal(square)
    # Labels that rise from 0 put zeros there too, if the other side has no label 0. Their corner
    # may stand out, as `demand` does beside `order 10` and `order 20`.
    kinds = [(role(name), bool(re.search(r"\d", name))) for name in names]
    alike = side > 2 and kinds[0] in kinds[1:] and square == list(zip(*square, strict=True))
    return alike and _zero_diagonal(square)


def _zero_diagonal(lines: Lines) -> bool:
    return len(lines) > 1 and all(
        len(line) == len(lines) and rough(line[i].replace(",", ".")) == 0
        for i, line in enumerate(lines)
    )
