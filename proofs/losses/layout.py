"""A grid of text to a loss."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from proofs.language.errors import InputError
from proofs.losses.edges import labelled_edges, worded
from proofs.losses.loss import Loss, check_shape, numbered
from proofs.losses.numbers import Numbers
from proofs.losses.options import Reading
from proofs.losses.orientation import role, rows_are_reports
from proofs.tables.cells import is_number, is_word
from proofs.tables.grid import Grid
from proofs.tables.totals import ADVICE, find_total

Labels = list[tuple[str, str]]  # each with its place


def loss_in(grid: Grid, name: str, reading: Reading) -> Loss:
    header = labelled = False
    aside: Labels = []
    if not grid.bare:
        aside = _last_column_of_words(grid)
        names = {name for name, _ in aside[1:]}
        labels_last = aside and (role(aside[0][0]) == "outcomes" or names <= set(grid.rows[0][1]))
        if labels_last and is_number(grid.rows[-1][1][0]) and reading.row_labels is None:
            reading = replace(reading, row_labels=False)
        cornerless = not aside and _add_corner(grid, reading.header)
        _check_widths(grid)
        _refuse_long_form(grid)
        header, labelled = labelled_edges(grid, reading, cornerless)
    (top_line, top), body = grid.rows[0], grid.rows[header:]
    check_shape(grid.name, len(body), len(top) - labelled)

    def place(text: str) -> str:
        number, cells = next(row for row in body if text in row[1][labelled:])
        return grid.place(number, cells.index(text, labelled))

    texts = dict.fromkeys(cell for _, cells in body for cell in cells[labelled:])
    numbers = Numbers(reading, texts, place, grid.delimiter, grid.places)
    entries = tuple(tuple(map(numbers.values.__getitem__, cells[labelled:])) for _, cells in body)

    down = [(cells[0] if labelled else "", grid.place(number, 0)) for number, cells in body]
    across = [(c if header else "", grid.place(top_line, j)) for j, c in enumerate(top)][labelled:]
    if aside and (labelled or len(dict(aside)) < len(aside)):
        grid.notes.append(f"Skipped column {grid.margin + len(top) + 1}, which holds only text.")
    elif aside:
        grid.notes.append(f"The labels were read from column {grid.margin + len(top) + 1}.")
        down = aside[header:]
    if not grid.bare:
        _refuse_totals(down, across, entries)
        _refuse_stacked(grid, [number for number, _ in body], 0 if labelled else len(top))
    rows = _labels(down) if labelled or down[0][0] else numbered(len(down))
    columns = _labels(across) if header else numbered(len(across))
    corner = top[0] if header and labelled else ""
    if reading.rows == "reports" or (
        reading.rows is None and rows_are_reports(grid, corner, rows, columns)
    ):
        grid.notes.append("Each row was read as a report, and each column as an outcome.")
        rows, columns, entries = columns, rows, tuple(zip(*entries, strict=True))
    return Loss(name, rows, columns, entries, (*grid.notes, *numbers.notes()))


def _last_column_of_words(grid: Grid) -> Labels:
    """Takes it off. It holds remarks, or the labels if the first column does not."""
    last = len(grid.rows[-1][1]) - 1
    column = ["".join(cells[last:]) for _, cells in grid.rows]
    if last < 2 or len(column) < 3 or any(len(cells) > last + 1 for _, cells in grid.rows):
        return []
    # One symbol in every row, or a number with a unit, is a loss that cannot be read.
    if is_number(column[0]) or not all(is_word(x) and x[0].isalpha() for x in column[1:]):
        return []
    if len(set(column[1:])) == 1 and not column[0].lower().startswith(("note", "comm", "remark")):
        return []
    aside = [(x, grid.place(row[0], last)) for x, row in zip(column, grid.rows, strict=True)]
    grid.rows = [(number, cells[:last]) for number, cells in grid.rows]
    return aside


def _add_corner(grid: Grid, header: bool | None) -> bool:
    """R writes no header cell above the labels."""
    (number, top), below = grid.rows[0], [cells for _, cells in grid.rows[1:]]
    if header is False or not top[0] or {*map(len, below)} != {len(top) + 1}:
        return False
    column = [cells[0] for cells in below]
    if found := bool(
        header or worded(top) or top == column or (worded(column) and is_number(top[0]))
    ):
        grid.rows[0] = number, ["", *top]
    return found


def _check_widths(grid: Grid) -> None:
    widths = [len(cells) for _, cells in grid.rows]
    width = max(widths, key=widths.count)
    model = f"{grid.row_word} {grid.rows[widths.index(width)][0]} at column {grid.margin + width}"
    for number, cells in grid.rows:
        if len(cells) != width:
            end = grid.margin + len(cells)
            raise InputError(f"{grid.place(number)}: this row ends at column {end}, and {model}")


def _refuse_long_form(grid: Grid) -> None:
    (number, top), firsts = grid.rows[0], [cells[0] for _, cells in grid.rows[1:]]
    listed = len(top) == 3 and set(map(role, top[:2])) == {"outcomes", "reports"}
    if listed and not role(top[2]) and len(set(firsts)) < len(firsts):
        raise InputError(
            f"{grid.place(number)}: each line holds one entry. Write the table with a row for each "
            "outcome and a column for each report"
        )


def _refuse_stacked(grid: Grid, lines: Sequence[int], side: int) -> None:
    """Squares with no labels, each set apart from the next, are several tables."""
    gaps = [i for i in range(1, len(lines)) if lines[i] > lines[i - 1] + 1]
    if side > 1 and gaps and [*gaps, len(lines)] == list(range(side, len(lines) + 1, side)):
        raise InputError(
            f"{grid.place(lines[side])}: a second table seems to start here. Give each its own "
            "file, or delete the blank line if they are one"
        )


def _refuse_totals(down: Labels, across: Labels, entries: Sequence[Sequence[Fraction]]) -> None:
    sides = {"row": (down, list(zip(*entries, strict=True))), "column": (across, entries)}

    def total(word: str, least: int) -> str | None:
        labels, lines = sides[word]
        index = find_total([x for x, _ in labels], lambda: ([*map(float, x)] for x in lines), least)
        return None if index is None else labels[index][1]

    # One line may be the sum of two by chance, but hardly a row and a column at once.
    least = 2 if total("row", 2) and total("column", 2) else 3
    for word in sides:
        if where := total(word, least):
            raise InputError(f"{where}: {ADVICE.format(word)}")


def _labels(cells: Labels) -> tuple[str, ...]:
    labels: dict[str, None] = {}
    for text, where in cells:
        if not (label := " ".join(text.split())):
            raise InputError(f"{where}: the label is missing")
        if label in labels:
            raise InputError(f"{where}: the label {label[:40]!r} occurs twice")
        labels[label] = None
    return tuple(labels)
