"""A grid of text to a loss: which cells are a title, which are labels, and which are entries."""

import re
from collections.abc import Sequence

from proofs.language.errors import InputError
from proofs.losses.files import Grid
from proofs.losses.loss import Loss, check_shape, numbered
from proofs.losses.numbers import Numbers, is_entry
from proofs.losses.options import Reading

Rows = list[tuple[int, list[str]]]

_ZERO = re.compile(r"[-+]?0*[.,]?0*(e[-+]?0+)?")
_CORNER = re.compile(r"(?i)y|id|index|unnamed: 0|(outcome|label|class|true|truth|actual)(e?s)?\b.*")
_TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum:?")


def loss_in(grid: Grid, name: str, reading: Reading) -> Loss:
    table = _Table(grid, reading)
    body = [(number, cells[table.start :]) for number, cells in table.body]

    def place(text: str) -> str:
        number, cells = next(row for row in body if text in row[1])
        return table.place(number, table.start + cells.index(text))

    texts = dict.fromkeys(cell for _, cells in body for cell in cells)
    numbers = Numbers(reading, texts, place, grid.marks, grid.places)
    entries = tuple(tuple(numbers.values[cell] for cell in cells) for _, cells in body)
    notes = (*grid.notes, *table.notes, *numbers.notes())
    return Loss(name, table.outcomes(), table.reports(), entries, notes)


def _counts(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2, ... or 1, 2, 3, ..., as a program numbers rows."""
    counted = [str(i) for i in range(len(cells) + 1)]
    return len(cells) > 1 and list(cells) in (counted[:-1], counted[1:])


def _zero_diagonal(rows: Sequence[Sequence[str]]) -> bool:
    return len(rows) > 1 and all(
        len(row) == len(rows) and row[i] and _ZERO.fullmatch(row[i]) for i, row in enumerate(rows)
    )


def _could_label(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) and not any("/" in cell for cell in cells)


def _has_stray_word(rows: Sequence[Sequence[str]]) -> bool:
    """That cell is an error however the table is read, so it is reported before any doubt."""
    return sum(not is_entry(cell) for row in rows for cell in row[1:] if cell) == 1


class _Table:
    def __init__(self, grid: Grid, reading: Reading) -> None:
        self.grid, self.reading = grid, reading
        self.notes: list[str] = []
        self.header: list[str] | None = None
        self.margin = self.start = self.header_line = 0
        self.label_column: int | None = None  # if it is not the first
        self.body = grid.rows
        if not grid.bare:
            self._trim()
            self._split()
        self._check_widths()

    def _trim(self) -> None:
        """Drop the titles and comments, and the empty columns to the left of the table."""
        rows = [row for row in self.body if not row[1][0].startswith("```")]
        if not any(is_entry(cell) for _, cells in rows for cell in cells):
            raise InputError(f"{self.grid.name} holds no table of numbers")
        filled = [sum(map(bool, cells)) for _, cells in rows]
        usual = sorted(filled)[len(filled) * 2 // 3]

        def is_remark(index: int) -> bool:
            cells = [cell for cell in rows[index][1] if cell]
            if cells[0].startswith("#") and not is_entry(cells[0]):
                return len(cells) < usual - 1 or len(cells) == 1
            if len(cells) == 1 and not is_entry(cells[0]):
                return usual > 2 or (usual == 2 and bool(rows[index][1][0]))
            return False

        def apart(index: int) -> bool:
            return rows[index + 1][0] > rows[index][0] + 1

        first, last = 0, len(rows)
        while first < last - 1 and (is_remark(first) or self._is_title(rows[first:], usual)):
            first += 1
        # A lone label right under the table is a row that was cut short, and no remark.
        below = last
        while below > first + 1 and is_remark(below - 1):
            below -= 1
            if apart(below - 1) or rows[below][1][0].startswith("#"):
                last = below
        for number, cells in rows[:first] + rows[last:]:
            text = " ".join(cell for cell in cells if cell)
            self.notes.append(f"Skipped {self.grid.row_word} {number}: {text[:60]!r}.")
        rows = rows[first:last]
        self.margin = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in rows)
        self.body = [(number, cells[self.margin :]) for number, cells in rows]

    def _is_title(self, rows: Rows, usual: int) -> bool:
        """A short row that starts with a word, and has a full row of words somewhere below it."""
        cells = [cell for cell in rows[0][1] if cell]
        if len(cells) >= usual - 1 or is_entry(cells[0]):
            return False
        return any(
            sum(bool(cell) and not is_entry(cell) for cell in below) >= max(usual - 1, 2)
            for _, below in rows[1:10]
        )

    def _split(self) -> None:
        if self._has_header():
            (self.header_line, self.header), self.body = self.body[0], self.body[1:]
        if not self.body:
            raise InputError(f"{self.grid.name} has a header row and nothing below it")
        self._drop_remarks()
        self._find_label_column()
        self.start = int(self.label_column is not None or self._has_labels())
        if self.header and self.start and self._lacks_corner():
            self.header = ["", *self.header]

    def _drop_remarks(self) -> None:
        """A last column of words, in a table that has its labels in the first, holds remarks."""
        rows = [cells for _, cells in self.body]
        width = len(self.header or ())
        if len(rows) < 3 or width < 4 or {*map(len, rows)} != {width}:
            return
        if self.header and all(row[j] and not is_entry(row[j]) for row in rows for j in (0, -1)):
            column, name = self.margin + width, self.header.pop()
            self.notes.append(f"Skipped column {column}, {name[:60]!r}, which holds only text.")
            self.body = [(number, cells[:-1]) for number, cells in self.body]

    def _find_label_column(self) -> None:
        """If a later column is the only one of words, it holds the labels: move it to the front."""
        rows = [cells for _, cells in self.body]
        width = len(rows[0])
        if self.reading.row_labels is False or len(rows) < 3 or {*map(len, rows)} != {width}:
            return
        wordy = [j for j in range(width) if all(row[j] and not is_entry(row[j]) for row in rows)]
        if len(wordy) != 1 or not wordy[0] or len(self.header or ()) > width:
            return
        self.label_column = j = wordy[0]
        self.notes.append(f"The labels were read from column {self.margin + j + 1}.")
        self.body = [(number, [row[j], *row[:j], *row[j + 1 :]]) for number, row in self.body]
        if self.header:
            self.header = ["", *self.header[:j], *self.header[j + 1 :]]

    def place(self, number: int, index: int) -> str:
        """Where a cell of the table stands in the file."""
        if self.label_column is not None and index <= self.label_column:
            index = index - 1 if index else self.label_column
        return self.grid.place(number, self.margin + index)

    def _lacks_corner(self) -> bool:
        """R writes no header cell above the labels."""
        header = self.header or [""]
        return bool(header[0]) and all(len(cells) == len(header) + 1 for _, cells in self.body)

    def _has_header(self) -> bool:
        if self.reading.header is not None:
            return self.reading.header
        (number, first), below = self.body[0], [cells for _, cells in self.body[1:]]
        labelled = self.reading.row_labels
        if labelled is None:
            labelled = bool(below) and not any(is_entry(cells[0]) for cells in below)
        where, start = self.grid.place(number), int(labelled or not first[0])
        named = first[1:] or first
        words = [cell for cell in named if cell and not is_entry(cell)]
        if len(words) == len(named) and (start or not is_entry(first[0])):
            return True
        if not first[0] and (labelled or _counts(named) or named == [c[0] for c in below]):
            if not words:
                self._assumed(
                    f"The numbers in {self.grid.row_word} {number}", "labels", "no-header"
                )
            return True
        if word := next((cell for cell in first[start:] if cell and not is_entry(cell)), None):
            raise InputError(
                f"{self.grid.place(number, self.margin + first.index(word, start))}: "
                f"{word[:40]!r} is not a number. If this row is the header, give --header"
            )
        entries, rest = first[start:], [cells[start:] for cells in below]
        without = _zero_diagonal(rest) or _zero_diagonal([cells[1:] for cells in rest])
        counting = _counts(entries) or (_counts(named) and not is_entry(first[0]))
        if below and (counting or (without and _could_label(entries))):
            if not (_zero_diagonal([entries, *rest]) or _has_stray_word(below)):
                raise InputError(
                    f"{where}: these numbers may be a header row or the losses of the first "
                    "outcome. Give --header or --no-header"
                )
            self._assumed(f"The numbers in {self.grid.row_word} {number}", "losses", "header")
        return False

    def _has_labels(self) -> bool:
        if self.reading.row_labels is not None:
            return self.reading.row_labels
        rows = [cells for _, cells in self.body]
        column = [cells[0] for cells in rows]
        words = [cell for cell in column if cell and not is_entry(cell)]
        if len(words) == len(column):
            return True
        if self.header and (not self.header[0] or column == self.header[1:]):
            if not words:
                self._assumed("The numbers in the first column", "labels", "no-row-labels")
            return True
        if words:
            number = self.body[column.index(words[0])][0]
            raise InputError(
                f"{self.grid.place(number, self.margin)}: {words[0][:40]!r} is not a number. "
                "If this column holds the outcomes' labels, give --row-labels"
            )
        likely = _zero_diagonal([cells[1:] for cells in rows]) or self._lacks_corner()
        likely = likely or bool(self.header and _CORNER.fullmatch(self.header[0]))
        if len(rows[0]) > 1 and (_counts(column) or (likely and _could_label(column))):
            if not (_zero_diagonal([row[: len(rows)] for row in rows]) or _has_stray_word(rows)):
                raise InputError(
                    f"{self.grid.place(self.body[0][0], self.margin)}: this column may hold "
                    "labels or the losses of the first report. Give --row-labels or --no-row-labels"
                )
            self._assumed("The numbers in the first column", "losses", "row-labels")
        return False

    def _assumed(self, subject: str, meaning: str, option: str) -> None:
        self.notes.append(f"{subject} were read as {meaning}. If they are not, give --{option}.")

    def _check_widths(self) -> None:
        rows = [(self.header_line, self.header)] * bool(self.header) + self.body
        widths = [len(cells or ()) for _, cells in rows]
        width = max(widths, key=widths.count, default=0)
        model = rows[widths.index(width)][0] if rows else 0
        for (number, _), found in zip(rows, widths, strict=True):
            if found != width:
                raise InputError(
                    f"{self.grid.place(number)}: this row ends at column {self.margin + found}, "
                    f"and {self.grid.row_word} {model} at column {self.margin + width}"
                )
        check_shape(self.grid.name, len(self.body), width - self.start)

    def outcomes(self) -> tuple[str, ...]:
        if not self.start:
            return numbered(len(self.body))
        return self._labels([(cells[0], number, 0) for number, cells in self.body])

    def reports(self) -> tuple[str, ...]:
        if not self.header:
            return numbered(len(self.body[0][1]) - self.start)
        cells = [(cell, self.header_line, i) for i, cell in enumerate(self.header)]
        return self._labels(cells[self.start :])

    def _labels(self, cells: list[tuple[str, int, int]]) -> tuple[str, ...]:
        labels: dict[str, None] = {}
        for index, (text, number, column) in enumerate(cells, 1):
            label, where = " ".join(text.split()), self.place(number, column)
            if not label:
                raise InputError(f"{where}: the label is missing")
            if label in labels:
                raise InputError(f"{where}: the label {label[:40]!r} occurs twice")
            if index == len(cells) and _TOTAL.fullmatch(label):
                raise InputError(f"{where}: {label!r} looks like a total: delete it, or rename it")
            labels[label] = None
        return tuple(labels)
