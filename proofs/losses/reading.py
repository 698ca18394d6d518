"""Reads a LOSS: a file, a name or a formula."""

import os
import re
from dataclasses import replace
from pathlib import Path

from proofs.language.errors import InputError
from proofs.losses.formulas import from_text
from proofs.losses.layout import loss_in
from proofs.losses.loss import MAX_SIDE, Loss, too_large
from proofs.losses.options import Reading
from proofs.losses.symmetric_loss import SymmetricLoss
from proofs.tables.files import read_grid
from proofs.tables.source import Source

NOT_A_FILE = "The options for reading a table were not used: this loss is in no file."
_FILE_NAME = re.compile(r".*\.[A-Za-z]\w{1,4}|(?:\.{0,2}|~)/.*", re.DOTALL)


def read_loss(
    source: str | os.PathLike[str] | Loss, size: int | None = None, reading: Reading | None = None
) -> Loss:
    """A loss from a CSV, TSV, .npy or .xlsx file, or from a name or a formula with its `size`.

    Raises InputError, with the place, if the input is bad or could be read in two ways. `reading`
    holds the options that settle the latter.
    """
    loss = read_any_loss(source, size, reading)
    if isinstance(loss, SymmetricLoss):
        raise too_large(f"{loss.name[:60]} on {size} labels")
    return loss


def read_any_loss(
    source: str | os.PathLike[str] | Loss, size: int | None, reading: Reading | None
) -> Loss | SymmetricLoss:
    """As `read_loss`, but a symmetric loss may be too large to list."""
    if isinstance(source, Loss):
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError("a loss is a path, a name, a formula, or a matrix given to Loss.of")
    if isinstance(source, str) and not (_FILE_NAME.fullmatch(source) or os.path.isfile(source)):
        named = from_text(source, size)
        if isinstance(named, Loss) and reading not in (None, Reading()):
            return replace(named, notes=(NOT_A_FILE,))
        return named
    path, reading = Path(source), reading or Reading()
    loss = loss_in(read_grid(Source(path), _limit, reading.sheet), path.name, reading)
    unused = ("The size was not used: a file has its own.",) * (size is not None)
    return replace(loss, notes=loss.notes + unused)


def _limit(name: str, rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE + 100:  # with titles, labels and margins
        raise too_large(name)
