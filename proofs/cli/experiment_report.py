"""The reports in the folder of an experiment. They need no scikit-learn."""

import os
from collections.abc import Sequence
from pathlib import Path

from proofs.language.errors import InputError
from proofs.results.folder import read_json, write_atomically
from reports import ResultsError, TexError, compile_pdf
from reports.experiment import read_experiment, render_experiment
from reports.experiment_page import Page

RECORD = "experiment.json"


def write_reports(folder: Path, page: Page, formats: Sequence[str]) -> list[Path]:
    written = []
    for format in sorted(dict.fromkeys(formats), key="pdf".__eq__):
        text = render_experiment(page, "tex" if format == "pdf" else format)
        written.append(folder / f"experiment.{format}")
        write_atomically(written[-1], compile_pdf(text) if format == "pdf" else text)
    return written


def render_saved(given: Path, formats: Sequence[str]) -> list[Path]:
    """For `proofs report`. It writes nothing unless `given` is an experiment or holds one."""
    path = given if given.name == RECORD else given / RECORD
    if not os.path.isfile(path):
        return []
    try:
        return write_reports(path.parent, read_experiment(read_json(path)), formats)
    except (ResultsError, TexError) as error:
        raise InputError(f"cannot render {path}: {error}") from None
