"""Titles, comments and notes, which stand around a table and are no part of it."""

import re

from proofs.language.errors import InputError
from proofs.tables.cells import is_number, is_word
from proofs.tables.grid import Grid, Row

_NOTED = 10  # skipped lines that get a note of their own


def without_remarks(grid: Grid) -> Grid:
    rows = [row for row in grid.rows if not _is_comment(row[1], grid.delimiter)]
    if not rows:
        raise InputError(f"{grid.name} holds no table")
    usual = sorted(len(cells) - cells.count("") for _, cells in rows)[len(rows) * 2 // 3]
    first = _first(rows, usual)
    if first and not rows[first - 1][1][0]:
        grid.caption = " ".join(_filled(rows[first - 1]))
    # A short row right under the table is one that was cut off, and no note.
    last = below = len(rows)
    while below > first + 1 and _is_short(rows[below - 1], usual):
        below -= 1
        last = below if rows[below][0] > rows[below - 1][0] + 1 else last
    rows = rows[first:last]
    rows = _header_in_comment(grid, rows[0]) + rows

    kept = {number for number, _ in rows}
    skipped = [row for row in grid.rows if row[0] not in kept]
    for row in skipped[:_NOTED]:
        grid.remarks.append(" ".join(_filled(row)))
        grid.notes.append(f"Skipped {grid.row_word} {row[0]}: {grid.remarks[-1][:60]!r}.")
    grid.notes += [f"Skipped {len(skipped) - _NOTED} more remarks."] * (len(skipped) > _NOTED)
    grid.margin = min(next((i for i, c in enumerate(cells) if c), 0) for _, cells in rows)
    grid.rows = [(number, cells[grid.margin :]) for number, cells in rows] if grid.margin else rows
    return grid


def _filled(row: Row) -> list[str]:
    return [cell for cell in row[1] if cell]


def _is_comment(cells: list[str], delimiter: str) -> bool:
    if not cells[0].startswith("#"):
        return False
    return (
        bool(re.match(r"#+\s", cells[0])) or len(cells) == 1 or (cells[0], delimiter) == ("#", " ")
    )


def _is_short(row: Row, usual: int) -> bool:
    """It starts with a word, and lacks more than the corner that a header may lack."""
    filled = _filled(row)
    return is_word(filled[0]) and (len(filled) < usual - 1 or len(row[1]) == 1 < usual)


def _first(rows: list[Row], usual: int) -> int:
    """A lone word above the table is a title. Other short rows are, if a header follows them."""
    first = 0
    for index, row in enumerate(rows[:100]):
        filled = _filled(row)
        if _is_short(row, usual):
            first += index == first and len(filled) == 1
            continue
        if not row[1][0] or not any(map(is_number, filled)):
            if len(filled) >= usual or not row[1][0]:
                apart = index and row[0] > rows[index - 1][0] + 1
                return index if apart or all(_is_short(r, usual) for r in rows[:index]) else first
        elif len(filled) >= usual or not is_word(filled[0]):
            break
    return min(first, len(rows) - 1)


def _header_in_comment(grid: Grid, top: Row) -> list[Row]:
    """numpy.savetxt writes the header as a comment."""
    above = [row for row in grid.rows[:100] if row[0] == top[0] - 1 and row[1][0].startswith("#")]
    if not above or not is_number(top[1][0]):
        return []
    number, (corner, *rest) = above[0]
    names = rest if (corner, grid.delimiter) == ("#", " ") else [corner.lstrip("# "), *rest]
    if len(names) != len(top[1]) or len(names) < 2 or not is_word(names[0]):
        return []
    return [(number, names)]
