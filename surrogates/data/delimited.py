"""CSV and its kin."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from surrogates.data.numbers import is_number
from surrogates.data.table import DataError, Table

_MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}
Row = tuple[int, list[str]]


def _rows(file: str, text: str, delimiter: str) -> Iterator[Row]:
    """Those that are not blank, without the empty cells at their end."""
    lines = (line.strip(" \n") + "\n" for line in io.StringIO(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for raw in reader:
            cells = [cell.strip().strip("\ufeff\u200b") for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise DataError(f"{file}, line {start} cannot be read as CSV: {error}") from None


def _delimiter(file: str, text: str) -> str:
    """The first that cuts most lines. A comma or a space may also stand within a cell."""
    sample = "\n".join(line[:50_000] for line in text.split("\n", 60)[:60] if line[:1] != "#")
    for delimiter in "\t;|, ":
        cut = [len(cells) > 1 for _, cells in _rows(file, sample[:100_000], delimiter)]
        if 2 * sum(cut) > len(cut):
            return delimiter
    raise DataError(f"{file} holds no table: it needs a column for each feature, and for the label")


def _is_header(first: list[str], rest: list[Row]) -> bool:
    if len(first) > 2 and [cell for cell in first if cell] in (
        [str(index) for index in range(len(first) - skipped)] for skipped in (0, 1)
    ):
        return True  # as pandas names the columns of an array
    columns = list(itertools.zip_longest(*(cells for _, cells in rest[:200]), fillvalue=""))
    pairs = list(zip(first, columns, strict=False))
    over_numbers = [top for top, cells in pairs if 2 * sum(map(is_number, cells)) > len(cells)]
    if over_numbers:
        return any(not is_number(top) and top.lower() not in _MISSING for top in over_numbers)
    return not any(top in cells for top, cells in pairs)


def read_delimited(file: str, text: str) -> Table:
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text):  # a line for Excel
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _delimiter(file, text)
    table, rows = Table(file), list(_rows(file, text, delimiter))
    if len(rows) < 2:
        raise DataError(f"{file} has too few rows")
    usual = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    rows = _without_remarks(table, rows, usual)
    first = rows[0][1]
    table.named = _is_header(first, rows[1:])
    names = [str(index + 1) for index in range(usual)]
    if table.named:
        # R leaves out the name of the column of row names.
        names = [""] * (usual == len(first) + 1 and rows[1][1][0] == "1") + first
        rows = [row for row in rows[1:] if row[1] != first]
    margin = 0
    while not first[margin] and not any(cells[margin] for _, cells in rows):
        margin += 1
    table.names = names[margin:] if table.named else names[: usual - margin]
    for line, cells in rows:
        cells = cells[margin:] + [""] * (len(names) - len(cells))
        table.add(line, [None if cell.lower() in _MISSING else cell for cell in cells])
    return table


def _without_remarks(table: Table, rows: list[Row], usual: int) -> list[Row]:
    """Drops comments, and titles and notes around the table."""

    def remark(cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        return (len(filled) == 1 or 2 * len(filled) <= usual) and not is_number(filled[0])

    full = [index for index, (_, cells) in enumerate(rows) if not remark(cells)]
    if not full:
        raise DataError(f"{table.file} holds no table")
    inner = rows[full[0] : full[-1] + 1]
    kept = [row for row in inner if not re.match(r"#(\s|$)", row[1][0])]
    if len(kept) > 1 and kept[0] != inner[0] and not _is_header(kept[0][1], kept[1:]):
        line, cells = inner[inner.index(kept[0]) - 1]  # numpy.savetxt puts the header in a comment
        cells = cells[1:] if len(cells) > usual else [cells[0].lstrip("# "), *cells[1:]]
        if len(cells) == usual and _is_header(cells, kept):
            kept.insert(0, (line, cells))
    if len(kept) < 2:
        raise DataError(f"{table.file} has too few rows")
    if skipped := sorted({line for line, _ in rows} - {line for line, _ in kept}):
        lines = ", ".join(map(str, skipped[:10])) + ", …" * (len(skipped) > 10)
        table.notes.append(f"These lines of {table.file} were taken as remarks: {lines}.")
    return kept
