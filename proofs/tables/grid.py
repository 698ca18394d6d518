"""The cells of a file, as text, each with its place."""

from collections.abc import Callable
from dataclasses import dataclass, field

from proofs.language.errors import InputError
from proofs.tables.cells import Stored

DOUBLE_PLACES = 14  # a few operations on doubles spoil the digits after these
_MAX_BLANK_ROWS = 100_000
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))

Row = tuple[int, list[str]]  # its number in the file, and its cells up to the last that is filled
Limit = Callable[[str, int, int], None]  # raises if a file may not have so many rows and columns


@dataclass
class Grid:
    """The rows that are not blank."""

    name: str
    limit: Limit
    row_word: str = "line"
    delimiter: str = ""
    places: int = DOUBLE_PLACES  # the decimal places that its numbers can be trusted to
    bare: bool = False  # the format has no room for labels
    margin: int = 0  # empty columns to the left of the rows
    caption: str = ""  # a title that stands over the columns, and not over the corner
    remarks: list[str] = field(default_factory=list)  # the titles and comments that were skipped
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, number: int, cells: list[str]) -> None:
        cells = [
            c if type(c) is Stored else (c if c.isprintable() else c.translate(_INVISIBLE)).strip()
            for c in cells
        ]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self.rows.append((number, cells))
            self.limit(self.name, len(self.rows), len(cells))
        if number - len(self.rows) > _MAX_BLANK_ROWS + len(self.rows):
            raise InputError(f"{self.name} has more than {_MAX_BLANK_ROWS} blank rows")

    def place(self, number: int, column: int | None = None) -> str:
        where = f"{self.name}, {self.row_word} {number}"
        return where if column is None else f"{where}, column {self.margin + column + 1}"
