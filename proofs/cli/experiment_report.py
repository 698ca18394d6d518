"""The reports in the folder of an experiment. They need no scikit-learn."""

import os
from collections.abc import Sequence
from pathlib import Path

from proofs.language.errors import InputError
from proofs.results.folder import EXPERIMENT, locate, read_json
from proofs.results.output import Files, Output
from reports import ResultsError, TexError, compile_pdf
from reports.experiment import read_experiment, render_experiment
from reports.experiment_page import Page


def report_files(page: Page, formats: Sequence[str]) -> Files:
    texts = {f: render_experiment(page, "tex" if f == "pdf" else f) for f in formats}
    return {
        f"experiment.{f}": compile_pdf(text) if f == "pdf" else text for f, text in texts.items()
    }


def render_saved(given: Path, formats: Sequence[str]) -> list[Path]:
    """For `proofs report`. It writes nothing unless `given` is an experiment or holds one."""
    path = locate(given, EXPERIMENT)
    if path.name != EXPERIMENT or not os.path.isfile(path):
        return []
    output = Output(path.parent, "experiment", adding=True)
    try:
        page = read_experiment(read_json(path))
        output.reserve(*(f"experiment.{format}" for format in formats))
        return output.write(report_files(page, formats))
    except (ResultsError, TexError) as error:
        raise InputError(f"cannot render {path}: {error}") from None
