"""The options that say how to read a table. docs/losses.md describes them."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from proofs.losses.options import Reading

Header = Annotated[
    bool | None, typer.Option("--header/--no-header", help="Whether the first row holds labels.")
]
RowLabels = Annotated[
    bool | None,
    typer.Option("--row-labels/--no-row-labels", help="Whether the first column holds labels."),
]
Decimals = Annotated[
    str | None, typer.Option(metavar="exact|fractions", help="Read 0.333 as written, or as 1/3.")
]
DecimalMark = Annotated[
    str | None, typer.Option(metavar="point|comma", help="How to read 1,234 and 1.234.")
]
Dates = Annotated[
    str | None,
    typer.Option(metavar="month/day|day/month", help="Read dates as the fractions once typed."),
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")]
Rows = Annotated[
    str | None, typer.Option(metavar="outcomes|reports", help="What each row of a file is.")
]
_OPTIONS = {
    "header": Header,
    "row_labels": RowLabels,
    "decimals": Decimals,
    "decimal_mark": DecimalMark,
    "dates": Dates,
    "sheet": Sheet,
    "rows": Rows,
}


def with_reading(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer these options in place of the keyword `reading`, as it has no groups of them."""

    @functools.wraps(command)
    def gathered(**given: Any) -> None:
        reading = Reading(**{name: given.pop(name) for name in _OPTIONS})
        command(**given, reading=reading)

    parameters = list(inspect.signature(command).parameters.values())
    at = [parameter.name for parameter in parameters].index("reading")
    parameters[at : at + 1] = (
        parameters[at].replace(name=name, annotation=option, default=None)
        for name, option in _OPTIONS.items()
    )
    gathered.__dict__["__signature__"] = inspect.Signature(parameters)
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered
