"""A file with a column of 0 and 1 for each label."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from proofs.tables.source import Source
from surrogates.arrays import Sets
from surrogates.data.columns import Columns
from surrogates.data.dataset import Dataset, assembled
from surrogates.data.table import NO_CHOICES, Choices, DataError, listed, quoted

_WORDS = {"true": 1, "false": 0, "yes": 1, "no": 0}


def read_multilabel(
    file: Path, test: Path | None, labels: str | None, choices: Choices = NO_CHOICES
) -> Dataset:
    columns = Columns(file, test, choices)
    names = list(dict.fromkeys(_label_columns(columns, file, labels)))
    columns.check_names(names)
    columns.notes.append(f"The labels are the columns {listed(names)}.")
    sets = np.column_stack([_indicator(columns, name) for name in names])
    return assembled(columns, names, sets, names)


def _label_columns(columns: Columns, file: Path, labels: str | None) -> list[str]:
    names = columns.first.names
    if labels is None:
        # MEKA counts from the front in the name of the relation. Mulan has a file beside the data.
        if meka := re.search(r"(?:^|[\s:])-C +(-?[0-9]{1,9})\b", columns.first.relation):
            return _counted(file, names, -int(meka[1]))
        beside = file.with_name(re.sub(r"[-_]train$", "", file.stem) + ".xml")
        if beside.is_file():
            return _listed_in(beside)
        raise DataError(
            f"which columns of {file} are labels? Give --labels N for the last N, "
            "--labels FILE.xml, or --labels NAME,NAME,…"
        )
    if re.fullmatch(r"-?[0-9]{1,9}", labels):
        return _counted(file, names, int(labels))
    if labels.lower().endswith(".xml"):
        return _listed_in(Path(labels))
    return [name.strip() for name in labels.split(",")]


def _counted(file: Path, names: list[str], count: int) -> list[str]:
    """The last so many, or with a minus sign the first."""
    if not 0 < abs(count) < len(names):
        raise DataError(
            f"{file} has {len(names)} columns, so it can have 1 to {len(names) - 1} labels, "
            f"not {abs(count)}"
        )
    return names[-count:] if count > 0 else names[:-count]


def _listed_in(path: Path) -> list[str]:
    try:
        root = ElementTree.fromstring(Source(path).text.lstrip())
    except ElementTree.ParseError as error:
        raise DataError(f"{path} is not XML: {error}") from None
    names = [label.get("name", "") for label in root.iterfind(".//{*}label")]
    if not names or not all(names):
        raise DataError(f'{path} must list the labels as <label name="…"/>')
    return names


def _indicator(columns: Columns, name: str) -> Sets:
    cells = columns.texts(name)
    pairs = zip(cells, columns.readings(name), strict=True)
    values = [_WORDS.get(cell.lower(), value) for cell, value in pairs]
    absent = -1 if 0 not in values else 0
    for row, value in enumerate(values):
        if value not in (absent, 1):
            raise DataError(
                f"{columns.place(row, name)}: a label must be 0 or 1, not {quoted(cells[row])}. "
                "Check --labels"
            )
    marks: Sets = np.array(values) == 1
    return marks
