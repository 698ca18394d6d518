"""A file to the grid of its table. The content tells the format: endings are often wrong."""

import io
import warnings

from proofs.language.errors import InputError
from proofs.tables.cells import Stored
from proofs.tables.delimited import read_delimited
from proofs.tables.grid import DOUBLE_PLACES, Grid, Limit
from proofs.tables.remarks import without_remarks
from proofs.tables.source import Source
from proofs.tables.workbook import read_workbook

_WORKBOOK, _OLD_WORKBOOK, _ARRAY = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY"


def is_binary(source: Source) -> bool:
    return source.data.startswith((_WORKBOOK, _OLD_WORKBOOK, _ARRAY))


def read_grid(source: Source, limit: Limit, sheet: str | None) -> Grid:
    if not is_binary(source):
        return without_remarks(read_delimited(source, limit))
    if source.data.startswith(_OLD_WORKBOOK):
        raise InputError(f"{source.name} is an old or encrypted workbook: save it as .xlsx or CSV")
    array = source.data.startswith(_ARRAY)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            grid = _array(source, limit) if array else read_workbook(source, limit, sheet)
    except InputError:
        raise
    except Exception as error:  # the libraries raise all manner of errors on a damaged file
        kind = "a .npy array" if array else "an .xlsx workbook"
        raise InputError(f"cannot read {source.name} as {kind}: {str(error)[:200]}") from None
    return grid if array else without_remarks(grid)


def _array(source: Source, limit: Limit) -> Grid:
    import numpy as np
    from numpy.lib import format as npy

    name, file = source.name, io.BytesIO(source.data)
    first = npy.read_magic(file) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if first else npy.read_array_header_2_0)(file)
    if len(shape) != 2 or 0 in shape:
        raise InputError(f"{name} has the shape {shape}, and a table has two dimensions, not empty")
    limit(name, *shape)
    if dtype.kind not in "biufU" or dtype.itemsize > 1024:
        raise InputError(f"{name} holds {dtype}: save integers, floats, or strings such as '1/3'")
    array = np.load(io.BytesIO(source.data), allow_pickle=False)
    grid = Grid(name, limit, "row", bare=True)
    rows = (array.astype(int) if dtype.kind == "b" else array).astype(str).tolist()
    if dtype.kind == "f":
        grid.places = min(int(np.finfo(dtype).precision), DOUBLE_PLACES)
        rows = [list(map(Stored, row)) for row in rows]
    grid.rows = list(enumerate(rows, 1))
    return grid
