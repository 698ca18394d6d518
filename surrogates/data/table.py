"""The cells of a file, as text, each with its place."""

import codecs
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

MAX_BYTES = 64 << 20
MAX_CELLS = 20_000_000


class DataError(ValueError):
    """The data cannot be used. The message names the cause and the place, and is fit to print."""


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
    notes: list[str] = field(default_factory=list)

    def add(self, line: int, cells: list[str | None]) -> None:
        if len(cells) != len(self.names):
            raise DataError(
                f"{self.file}, line {line} has {len(cells)} values, and there are "
                f"{len(self.names)} columns"
            )
        if (len(self.rows) + 1) * len(cells) > MAX_CELLS:
            raise DataError(f"{self.file} has more than the limit of {MAX_CELLS:,} values")
        self.rows.append(cells)
        self.lines.append(line)

    def place(self, row: int, name: str) -> str:
        return f"{self.file}, line {self.lines[row]}, column {quoted(name) if self.named else name}"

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


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise DataError(f"{path} is too large: the limit is {MAX_BYTES >> 20} MB")
    return data


def read_text(path: Path) -> str:
    """With every line ending as \\n."""
    data = read_bytes(path)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise DataError(f"{path} is not a text file: save it as CSV in UTF-8")
    text = unicodedata.normalize("NFC", text)
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
