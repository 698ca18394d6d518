"""A file with one column of ordered classes."""

from pathlib import Path

import numpy as np

from proofs.tables.cells import rough
from surrogates.arrays import Integers
from surrogates.data.columns import Columns
from surrogates.data.dataset import Dataset, assembled
from surrogates.data.table import NO_CHOICES, Choices, DataError, listed, quoted

MAX_CLASSES = 100
_LABEL_NAMES = ("y", "label", "class", "target")


def read_ordinal(
    file: Path,
    test: Path | None,
    label: str | None,
    order: str | None,
    choices: Choices = NO_CHOICES,
) -> Dataset:
    columns = Columns(file, test, choices)
    name = _label_column(columns, label)
    classes, ranks = _classes(columns, name, order)
    place = f"{file}, column {quoted(name)}"
    if len(classes) < 2:
        raise DataError(f"{place} holds one class. Name the column of classes with --labels")
    if len(classes) > MAX_CLASSES:
        raise DataError(
            f"{place} has {len(classes)} values, and the limit is {MAX_CLASSES} classes. "
            "Bin them, or name another column with --labels"
        )
    columns.notes.append(f"The classes are in column {quoted(name)}: {' < '.join(classes)}.")
    return assembled(columns, [name], ranks, classes)


def _label_column(columns: Columns, label: str | None) -> str:
    names = columns.first.names
    if label is None:
        likely = [name for name in names if name.lower() in _LABEL_NAMES]
        if likely and names[-1] not in likely:
            raise DataError(
                f"the classes of {columns.first.file} may be in {quoted(likely[0])} or in the last "
                f"column, {quoted(names[-1])}. Give --labels NAME"
            )
        return names[-1]
    if label == "1" and label not in names:  # the last one column, as for sets of labels
        return names[-1]
    columns.check_names([label])
    return label


def _classes(columns: Columns, name: str, order: str | None) -> tuple[list[str], Integers]:
    cells, declared = columns.texts(name), columns.first.levels.get(name)
    if order is not None:
        declared = [part.strip() for part in order.split(",")]
        if len(set(declared)) < len(declared):
            raise DataError(f"--order names a class twice: {listed(declared)}")
    elif declared is None or all(rough(level) is not None for level in declared):
        if (values := columns.numbers(name)) is not None:
            distinct, ranks = np.unique(values, return_inverse=True)
            spelled = dict[float, str]()
            for cell, value in zip(cells, values, strict=True):
                if value % 1 and (other := spelled.setdefault(value, cell)) != cell:
                    raise DataError(
                        f"{columns.first.file}, column {quoted(name)}: {quoted(other)} and "
                        f"{quoted(cell)} are one number. Write them alike, or give --order"
                    )
            return [f"{value:.15g}" for value in distinct], ranks
        if len(set(cells)) > 2:
            raise DataError(
                f"{columns.first.file}, column {quoted(name)} holds text: "
                f"{listed(sorted(set(cells)))}. Give --order LOWEST,…,HIGHEST, or name another "
                "column with --labels"
            )
    declared = declared or sorted(set(cells))
    if strays := set(cells) - set(declared):
        row = min(map(cells.index, strays))
        raise DataError(f"{columns.place(row, name)}: {quoted(cells[row])} is not in --order")
    rank = {level: index for index, level in enumerate(declared)}
    return declared, np.array([rank[cell] for cell in cells])
