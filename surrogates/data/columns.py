"""Tables to numbers. A test file is read together with its training file."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from surrogates.arrays import Floats
from surrogates.data.arff import is_arff, read_arff
from surrogates.data.delimited import read_delimited
from surrogates.data.numbers import decimal_mark, number
from surrogates.data.table import MAX_CELLS, DataError, Table, listed, quoted, read_text

_ROW_NAMES = re.compile(r"|id|index|row|rownames|unnamed: 0", re.IGNORECASE)
_LARGEST = 1e100  # so that squares stay finite


def read_table(path: Path) -> Table:
    text = read_text(path)
    table = (read_arff if is_arff(text) else read_delimited)(str(path), text)
    if not table.rows:
        raise DataError(f"{path} has no rows of data")
    if repeated := [name for name, count in Counter(table.names).items() if count > 1]:
        raise DataError(f"{path} has more than one column named {quoted(repeated[0])}")
    return table


class Columns:
    """The rows of the training file, followed by those of the test file."""

    def __init__(self, file: Path, test: Path | None) -> None:
        self._tables = [read_table(path) for path in (file, test) if path is not None]
        self.first, last = self._tables[0], self._tables[-1]
        if odd := sorted(set(self.first.names) ^ set(last.names)):
            raise DataError(f"only one of {file} and {test} has the columns {listed(odd)}")
        self._marks = [decimal_mark(table) for table in self._tables]
        self.notes = [note for table in self._tables for note in table.notes]

    def place(self, row: int, name: str) -> str:
        later = row - len(self.first.rows)
        return self.first.place(row, name) if later < 0 else self._tables[1].place(later, name)

    def check_names(self, names: list[str]) -> None:
        if unknown := [name for name in names if name not in self.first.names]:
            raise DataError(
                f"{self.first.file} has no label column {quoted(unknown[0])}. "
                f"Its columns are {listed(self.first.names)}"
            )

    def texts(self, name: str) -> list[str]:
        cells: list[str] = []
        for table in self._tables:
            own, levels = table.column(name), table.levels.get(name)
            if levels is not None and (strays := set(own) - set(levels)):
                row = min(map(own.index, strays))
                raise DataError(
                    f"{table.place(row, name)}: {quoted(own[row])} is not among the declared "
                    f"values {listed(levels)}"
                )
            cells += own
        return cells

    def readings(self, name: str) -> list[float | None]:
        """The number in each cell, or None for text."""
        found: list[float | None] = []
        for table, mark in zip(self._tables, self._marks, strict=True):
            cells = table.column(name)
            known = {cell: number(cell, mark) for cell in set(cells)}
            found += map(known.get, cells)
        return found

    def numbers(self, name: str) -> Floats | None:
        """None for a column of text. In a column of numbers, text is an error."""
        found = self.readings(name)
        # Categories such as 2, 4 and "more" repeat. Many distinct numbers are measurements.
        worded = 2 * found.count(None) > len(found) and len(set(found)) <= 4
        if worded and name not in self.first.numeric:
            return None
        values = np.array(found, dtype=float)
        if (bad := np.flatnonzero(~(np.abs(values) < _LARGEST))).size:
            cause = "is not a number" if found[bad[0]] is None else "is too large"
            raise DataError(
                f"{self.place(bad[0], name)}: {quoted(self.texts(name)[bad[0]])} {cause}"
            )
        return values

    def features(self, labels: list[str]) -> Floats:
        """Every other column. Text gives an indicator for each value in the training file."""
        parts: list[Floats] = []
        left_out, categories, training = [], [], len(self.first.rows)
        for name in (name for name in self.first.names if name not in labels):
            index = self.first.names.index(name)
            empty = all(row[index] is None for row in self.first.rows)
            if empty or (index == 0 and _ROW_NAMES.fullmatch(name)):
                left_out.append(name)
                continue
            if name not in self.first.levels and (values := self.numbers(name)) is not None:
                parts.append(values)
                continue
            cells = self.texts(name)
            levels = sorted(set(cells[:training]))
            if name not in self.first.levels and len(levels) > max(training / 2, 5):
                left_out.append(name)
                continue
            if (len(parts) + len(levels)) * len(cells) > MAX_CELLS:
                raise DataError(
                    f"{self.first.file}: the {len(levels)} categories of {quoted(name)} take the "
                    f"data past the limit of {MAX_CELLS:,} values"
                )
            categories.append(f"{quoted(name)} ({len(levels)})")
            codes = np.array(cells, dtype=object)
            parts += [(codes == level).astype(float) for level in levels[len(levels) == 2 :]]
        if left_out:
            self.notes.append(f"Left out, as empty, row names or free text: {listed(left_out)}.")
        if categories:
            more = ", …" * (len(categories) > 20)
            self.notes.append(
                f"Read as categories, with their counts: {', '.join(categories[:20])}{more}."
            )
        if not parts:
            raise DataError(f"{self.first.file} has no column of features beside its labels")
        return np.column_stack(parts)
