"""A sheet of an .xlsx workbook."""

import datetime
import io
import re
import unicodedata
import zipfile
from typing import Any

from proofs.language.errors import InputError
from proofs.tables.cells import MONTHS, Stored, is_number
from proofs.tables.grid import Grid, Limit
from proofs.tables.source import Source

_MAX_UNPACKED = 256 << 20


def read_workbook(source: Source, limit: Limit, wanted: str | None) -> Grid:
    import openpyxl

    name = source.name
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(item.file_size for item in archive.infolist()) > _MAX_UNPACKED:
            raise InputError(f"{name} unpacks to more than the limit of {_MAX_UNPACKED >> 20} MB")
        # A program that cannot compute stores 0 and sets this. openpyxl reads its absence as true.
        parts = (part for part in archive.namelist() if part.endswith("workbook.xml"))
        stale = any(re.search(rb"fullCalcOnLoad=.(1|true)", archive.read(part)) for part in parts)
    book, formulas = (
        openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=values)
        for values in (True, False)
    )
    titles = [sheet.title for sheet in book.worksheets]
    if wanted is not None and wanted not in titles:
        raise InputError(f"{name} has no sheet {wanted!r}. It has {', '.join(map(repr, titles))}")
    grids = {}
    for sheet in book.worksheets:
        if sheet.title == wanted or (wanted is None and sheet.sheet_state == "visible"):
            grid = Grid(f"{name}, sheet {sheet.title!r}", limit, "row")
            _fill(grid, sheet, formulas[sheet.title], stale)
            if wanted or any(is_number(cell) for _, cells in grid.rows for cell in cells):
                grids[sheet.title] = grid
    if not grids:
        raise InputError(f"{name} holds no table of numbers")
    if len(grids) > 1:
        listed = ", ".join(map(repr, grids))
        raise InputError(f"{name} has numbers in the sheets {listed}. Give --sheet NAME")
    ((title, grid),) = grids.items()
    grid.notes += [f"Read the sheet {title!r}."] * (len(titles) > 1)
    return grid


def _fill(grid: Grid, sheet: Any, formulas: Any, stale: bool) -> None:
    sheet.reset_dimensions()  # some writers record them wrongly
    formulas.reset_dimensions()
    zeros, computed = [], False
    for number, (cells, typed) in enumerate(zip(sheet.rows, formulas.rows, strict=True), 1):
        for column, cell in enumerate(cells):
            if typed[column].data_type != "f":
                continue
            if cell.value is None and (stale or cell.data_type != "str"):
                raise _not_computed(grid.place(number, column))
            if cell.value == 0:
                zeros.append(grid.place(number, column))
            computed = computed or bool(cell.value)
        grid.add(number, [_text(cell) for cell in cells])
    # Converting a workbook keeps such zeros, and drops the flag.
    if zeros and (stale or (len(zeros) > 1 and not computed)):
        raise _not_computed(zeros[0])


def _not_computed(place: str) -> InputError:
    return InputError(
        f"{place}: the formula has no stored value, or only a 0 that may stand in for one. "
        "Recalculate the workbook in a spreadsheet and save it, or paste the values"
    )


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        # The format that a spreadsheet chose tells whether 1/2 or 1/50 was typed.
        shown = re.sub(r"\[.*?\]", "", cell.number_format.lower())
        if "d" not in shown:
            return f"{MONTHS[value.month - 1].title()}-{value.year}"
        if "y" not in shown:
            return f"{value.day}-{MONTHS[value.month - 1].title()}"
        return value.date().isoformat()
    if isinstance(value, float):
        return Stored(value)
    return "" if value is None else unicodedata.normalize("NFC", str(value))
