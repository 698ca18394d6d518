"""`proofs report`."""

from collections.abc import Sequence
from pathlib import Path

from proofs.cli.experiment_report import render_saved
from proofs.cli.terminal import print_json, say
from proofs.language.errors import InputError
from proofs.results.folder import RESULTS, locate, read_results, write_atomically
from proofs.results.judged import Json
from reports import ResultsError, TexError, compile_pdf, render


def write_reports(folder: Path, results: Json, formats: Sequence[str]) -> list[Path]:
    written = []
    for format in sorted(dict.fromkeys(formats), key="pdf".__eq__):  # the one that can fail, last
        written.append(folder / ("appendix.tex" if format == "appendix" else f"report.{format}"))
        content = (
            compile_pdf(render(results, "tex")) if format == "pdf" else render(results, format)
        )
        write_atomically(written[-1], content)
    return written


def run(given: Path, formats: Sequence[str], as_json: bool) -> None:
    path, written = locate(given), render_saved(given, formats)
    try:
        if not written or (path.name == RESULTS and path.exists()):
            written += write_reports(path.parent, read_results(path), formats)
    except ResultsError as error:
        raise InputError(f"cannot render {path}: {error}") from None
    except TexError as error:
        raise InputError(str(error)) from None
    if as_json:
        print_json({"format": 1, "files": list(map(str, written))})
    else:
        say("\n".join(f"Wrote {file}" for file in written))
