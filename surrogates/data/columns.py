"""Tables to numbers. A test file is read together with its training file."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from proofs.tables.cells import decimal_mark, plain, rough
from proofs.tables.files import is_binary, read_grid
from proofs.tables.source import Source
from proofs.tables.totals import ADVICE, find_total
from surrogates.arrays import Floats
from surrogates.data.arff import is_arff, read_arff
from surrogates.data.header import table_in
from surrogates.data.table import MAX_CELLS, Choices, DataError, Table, check_size, listed, quoted

_ROW_NAMES = re.compile(r"|id|index|row|rownames|unnamed: 0", re.IGNORECASE)
_KEY = re.compile(r"[_ .](id|ID|Id)$|[a-z](ID|Id)$")
_LEAST_COUNTED = 5  # rows; fewer may count up by chance
_LARGEST = 1e100  # so that squares stay finite


def read_table(path: Path, choices: Choices) -> Table:
    source = Source(path)
    if not is_binary(source) and is_arff(source.text):
        table, delimiter = read_arff(source.name, source.text), ","
        table.notes += source.notes
    else:
        grid = read_grid(source, check_size, choices.sheet)
        table, delimiter = table_in(grid, choices.header), grid.delimiter
    if not table.rows:
        raise DataError(f"{path} has no rows of data")
    if repeated := [name for name, count in Counter(table.names).items() if count > 1]:
        raise DataError(f"{path} has more than one column named {quoted(repeated[0])}")

    def place(text: str) -> str:
        index, row = next((i, row) for i, row in enumerate(table.rows) if text in row)
        return table.place(index, table.names[row.index(text)])

    texts = (cell for row in table.rows for cell in row if cell)
    table.mark = decimal_mark(texts, choices.decimal_mark, delimiter, place)
    _refuse_total(table)
    return table


def _refuse_total(table: Table) -> None:
    def columns() -> Iterator[list[float]]:
        for index, last in enumerate(table.rows[-1]):
            if rough(last or "", table.mark) is not None:
                values = (rough(row[index] or "", table.mark) or 0 for row in table.rows)
                yield [value if abs(value) < _LARGEST else 0 for value in values]

    labels = [next(filter(None, row), "") for row in table.rows]
    if (index := find_total(labels, columns)) is not None:
        raise DataError(
            f"{table.file}, {table.row_word} {table.lines[index]}: {ADVICE.format('row')}"
        )


class Columns:
    """The rows of the training file, followed by those of the test file."""

    def __init__(self, file: Path, test: Path | None, choices: Choices) -> None:
        self._tables = [read_table(path, choices) for path in (file, test) if path is not None]
        self.first, last = self._tables[0], self._tables[-1]
        if odd := sorted(set(self.first.names) ^ set(last.names)):
            raise DataError(f"only one of {file} and {test} has the columns {listed(odd)}")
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
        for table in self._tables:
            cells = table.column(name)
            known = {cell: rough(cell, table.mark) for cell in set(cells)}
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

    def _names_rows(self, name: str, labels: int) -> bool:
        """Whether the first column is called an index, or is unnamed and only counts the rows."""
        cells = [row[0] for row in self.first.rows]
        counts = any(cells == [str(i + start) for i in range(len(cells))] for start in (0, 1))
        spare = len(self.first.names) > labels + 1 and len(cells) >= _LEAST_COUNTED
        keyed = _KEY.search(name) and len(set(cells)) == len(cells)
        counter = counts and spare and not self.first.named
        return bool(_ROW_NAMES.fullmatch(name) or keyed or counter)

    def features(self, labels: list[str]) -> Floats:
        """Every other column. Text gives an indicator for each value in the training file."""
        parts: list[Floats] = []
        left_out, categories, training = [], [], len(self.first.rows)
        for name in (name for name in self.first.names if name not in labels):
            index = self.first.names.index(name)
            empty = all(row[index] is None for row in self.first.rows)
            if empty or (index == 0 and self._names_rows(name, len(labels))):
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
            folded = [plain(level).rstrip(".") for level in levels]
            counts = Counter(folded)
            if alike := [x for x, key in zip(levels, folded, strict=True) if counts[key] > 1]:
                self.notes.append(f"In {quoted(name)}, {listed(alike)} are separate categories.")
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
