"""CSV and its kin."""

import csv
import io
import re
from collections import Counter
from statistics import median
from typing import Any

from proofs.language.errors import InputError
from proofs.tables.cells import is_number
from proofs.tables.grid import Grid, Limit
from proofs.tables.source import Source


def _rows(text: str, delimiter: str, strict: bool) -> Any:
    if delimiter == " ":
        text = re.sub(r"(?m)^ +", "", text)
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimiter(text: str) -> str:
    """It cuts most rows alike, and yields the most numbers. Of equals, the rarest within a cell."""
    lines = [line[:4000] for line in text.lstrip().split("\n", 30)[:30]]
    sample = "\n".join(line for line in lines if line.strip() and not line.startswith("# "))

    def merit(delimiter: str) -> tuple[bool, int]:
        rows = [row for row in _rows(sample, delimiter, False) if row] or [[]]
        ((width, count),) = Counter(map(len, rows)).most_common(1)
        numbers = [sum(map(is_number, row)) for row in rows]
        others = median(sum(map(bool, row)) - n for row, n in zip(rows, numbers, strict=True))
        prose = delimiter == " " and others > 1
        alike = 2 * count > len(rows) or min(map(len, rows)) > 100  # long lines were cut short
        return width > 1 and alike, 0 if prose else sum(numbers)

    return max("\t;,| ", key=merit)


def read_delimited(source: Source, limit: Limit) -> Grid:
    text = re.sub(r"(?m)^```\w*$", "", source.text)  # a fence that was copied with the table
    if declared := re.match(r'"?sep=([^\w\n"])"?(?=\n)', text):  # a line for Excel
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _delimiter(text)
    grid = Grid(source.name, limit, delimiter=delimiter, notes=list(source.notes))
    # Spaces after a closing quote are harmless, but the strict reader refuses them.
    reader, line = _rows(re.sub(r'" +(?=[\t;,|\n]|\Z)', '"', text), delimiter, True), 1
    try:
        for cells in reader:
            grid.add(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{grid.place(line)}: cannot be read as CSV: {error}") from None
    return grid
