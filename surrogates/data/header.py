"""A grid of cells to named columns: whether its first row is a header."""

from itertools import zip_longest

from proofs.tables.cells import is_number, is_word, rises
from proofs.tables.grid import Grid
from surrogates.data.table import DataError, Table

_MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}


def table_in(grid: Grid, header: bool | None) -> Table:
    if len(grid.rows) < 2:
        raise DataError(f"{grid.name} has too few rows")
    table = Table(grid.name, row_word=grid.row_word, notes=grid.notes)
    table.named = not grid.bare and (_has_header(grid) if header is None else header)
    rows, top = grid.rows, grid.rows[0][1]
    widths = [len(cells) for _, cells in rows[table.named :]]
    usual = max(set(widths), key=widths.count)
    if max(usual, len(top)) < 2:
        raise DataError(f"{grid.name} needs a column for each feature, and one for the label")
    table.names = [str(index + 1) for index in range(usual)]
    if table.named:
        # R leaves out the name of the column of row names.
        table.names = [""] * (usual == len(top) + 1 and rows[1][1][0] == "1") + top
        again = any(map(is_word, top))  # as where files were joined
        rows = [row for row in rows[1:] if not (again and row[1] == top)]
        if repeats := len(grid.rows) - 1 - len(rows):
            table.notes.append(f"Skipped {repeats} more of the header row in {grid.name}.")
    for line, cells in rows:
        cells = cells + [""] * (len(table.names) - len(cells))
        table.add(line, [None if cell.lower() in _MISSING else cell for cell in cells])
    return table


def _has_header(grid: Grid) -> bool:
    """What stands over the columns of numbers decides."""
    (number, top), below = grid.rows[0], [cells for _, cells in grid.rows[1:201]]
    columns = list(zip(top, zip_longest(*below, fillvalue=""), strict=False))
    numeric = [(x, cells) for x, cells in columns if 2 * sum(map(is_number, cells)) > len(cells)]
    if not numeric:
        return not any(x in cells for x, cells in columns)
    numbers = [x for x, _ in numeric if is_number(x)]
    words = any(is_word(x) for x, _ in numeric)
    # pandas names the columns of an array 0, 1, 2 and so on.
    filled = top[not top[0] :]
    counts = len(filled) > 1 and filled in (
        [str(start + i) for i in range(len(filled))] for start in (0, 1)
    )
    if not (numbers and (words or counts)):
        return words
    unseen = any(x not in cells for x, cells in numeric if x in numbers)
    rising = rises(numbers) and (len(numbers) > 3 or "".join(numbers).isdigit())
    if unseen and rising and len(top) > 2 and (words or filled[0] == "0"):
        grid.notes.append(
            f"The numbers in {grid.row_word} {number} of {grid.name} were read as the names of "
            "columns. If they are not, give --no-header."
        )
        return True
    raise DataError(
        f"{grid.place(number)}: {', '.join(top)[:60]!r} may be the names of the columns or a row "
        "of data. Give --header or --no-header"
    )
