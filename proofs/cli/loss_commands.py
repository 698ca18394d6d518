"""The commands on loss matrices, and their options. docs/losses.md describes them."""

from typing import Annotated

import typer

from proofs.console.options import AsJson, Out, Seed, duration

_LOSS = "A CSV, TSV, .npy or .xlsx file, a name such as `jaccard`, or a formula in A, B or y, r."
Size = Annotated[int | None, typer.Option(min=1, metavar="N", help="Labels of a name or formula.")]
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


def analyze(
    loss: Annotated[str, typer.Argument(metavar="LOSS", help=_LOSS)],
    size: Size = None,
    seconds: Annotated[
        float,
        typer.Option(metavar="N", callback=duration, help="CPU seconds to search for a witness."),
    ] = 10,
    seed: Seed = 0,
    header: Header = None,
    row_labels: RowLabels = None,
    decimals: Decimals = None,
    decimal_mark: DecimalMark = None,
    dates: Dates = None,
    sheet: Sheet = None,
    rows: Rows = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Find the rank of a loss, and bound its calibration dimension."""
    from proofs.cli.losses import run_analyze
    from proofs.losses.options import Reading

    reading = Reading(header, row_labels, decimals, decimal_mark, dates, sheet, rows)
    raise typer.Exit(run_analyze(loss, size, reading, seconds, seed, out, as_json))


def transfer(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help=_LOSS)],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="The loss that counts.")],
    size: Size = None,
    header: Header = None,
    row_labels: RowLabels = None,
    decimals: Decimals = None,
    decimal_mark: DecimalMark = None,
    dates: Dates = None,
    sheet: Sheet = None,
    rows: Rows = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Find the worst regret of a report that is optimal for another loss."""
    from proofs.cli.losses import run_transfer
    from proofs.losses.options import Reading

    reading = Reading(header, row_labels, decimals, decimal_mark, dates, sheet, rows)
    raise typer.Exit(run_transfer(source, target, size, reading, out, as_json))
