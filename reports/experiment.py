"""The report of an experiment, in HTML and LaTeX."""

from typing import Any

from reports.experiment_page import Page, page
from reports.rendering import _html, _tex
from reports.results import ResultsError

FORMAT = 1
_FORMATS = {"html": _html, "tex": _tex}


def read_experiment(record: Any) -> Page:
    """From the content of an experiment.json."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise ResultsError(f"this is not an experiment of format {FORMAT}")
    try:
        return page(record)
    except KeyError as error:
        raise ResultsError(
            f"the record of the experiment is damaged at {error.args[0]!a}"
        ) from None
    except (
        TypeError,
        ValueError,
        IndexError,
        AttributeError,
        StopIteration,
        ArithmeticError,
    ) as error:
        raise ResultsError(f"the record of the experiment is damaged: {error}") from None


def render_experiment(content: Page, format: str) -> str:
    if format not in _FORMATS:
        raise ResultsError(f"an experiment has no {format} form: use html, tex or pdf")
    return _FORMATS[format]().get_template(f"{format}/experiment.{format}").render(page=content)
