"""Numbers as people write them. One file has one decimal mark."""

import re

from surrogates.data.table import DataError, Table, quoted

_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_SIGNS = str.maketrans({"−": "-"} | dict.fromkeys("$€£%", ""))
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{other} '\u00a0\u202f]\d{{3}})+(\{mark}\d*)?")
    for mark, other in (".,", ",.")
}


def number(cell: str, mark: str = ".") -> float | None:
    if mark == "." and _PLAIN.fullmatch(cell):
        return float(cell)
    text = cell.translate(_SIGNS).strip()
    if _GROUPED[mark].fullmatch(text):
        text = re.sub(rf"[^-+\d{mark}]", "", text)
    if (mark == "," and "." in text) or not _PLAIN.fullmatch(text := text.replace(mark, ".")):
        return None
    return float(text) / (100 if "%" in cell else 1)


def is_number(cell: str) -> bool:
    return number(cell) is not None or number(cell, ",") is not None


def decimal_mark(table: Table) -> str:
    """That of the first cell with only one reading. 1,234 has two."""
    doubt = ""
    if any("," in cell for row in table.rows for cell in row if cell):
        for index, row in enumerate(table.rows):
            for name, cell in zip(table.names, row, strict=True):
                point, comma = number(cell or ""), number(cell or "", ",")
                if (point is None) != (comma is None):
                    return "." if comma is None else ","
                if point != comma and cell and "," in cell:
                    doubt = doubt or f"{table.place(index, name)}: {quoted(cell)}"
    if doubt:
        raise DataError(
            f"{doubt} may have a decimal comma or a thousands separator. "
            "Save the numbers with a decimal point and no separator"
        )
    return "."
