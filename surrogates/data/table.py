"""The named columns of a file, as text, each cell with its place."""

from dataclasses import dataclass, field
from typing import NamedTuple

from proofs.language.errors import InputError

MAX_CELLS = 20_000_000


class DataError(InputError):
    """The data cannot be used."""


class Choices(NamedTuple):
    """The options that settle an ambiguous file. None leaves it to the file."""

    header: bool | None = None
    decimal_mark: str | None = None
    sheet: str | None = None


NO_CHOICES = Choices()


def check_size(file: str, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise DataError(f"{file} has more than the limit of {MAX_CELLS:,} values")


@dataclass
class Table:
    file: str
    names: list[str] = field(default_factory=list)
    rows: list[list[str | None]] = field(default_factory=list)  # None is a missing value
    lines: list[int] = field(default_factory=list)
    named: bool = True  # or else the names are the numbers of the columns
    levels: dict[str, list[str]] = field(default_factory=dict)  # of nominal attributes, in order
    numeric: set[str] = field(default_factory=set)  # declared to be so
    relation: str = ""
    row_word: str = "line"
    mark: str = "."  # the decimal mark
    notes: list[str] = field(default_factory=list)

    def add(self, line: int, cells: list[str | None]) -> None:
        if len(cells) != len(self.names):
            raise DataError(
                f"{self.file}, {self.row_word} {line} has {len(cells)} values, and there are "
                f"{len(self.names)} columns"
            )
        check_size(self.file, len(self.rows) + 1, len(cells))
        self.rows.append(cells)
        self.lines.append(line)

    def place(self, row: int, name: str) -> str:
        column = quoted(name) if self.named else name
        return f"{self.file}, {self.row_word} {self.lines[row]}, column {column}"

    def column(self, name: str) -> list[str]:
        index = self.names.index(name)
        cells = [cell for row in self.rows if (cell := row[index]) is not None]
        if len(cells) < len(self.rows):
            first = next(number for number, row in enumerate(self.rows) if row[index] is None)
            raise DataError(
                f"{self.place(first, name)}: a value is missing "
                f"({len(self.rows) - len(cells)} in this column). Fill it in, or remove the row"
            )
        return cells


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(names: list[str]) -> str:
    shown = list(map(quoted, names))
    return ", ".join(shown if len(shown) <= 12 else [*shown[:6], "…", *shown[-5:]])
