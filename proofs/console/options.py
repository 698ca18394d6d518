"""Options that several commands share."""

import math
from pathlib import Path
from typing import Annotated

import typer

_LONGEST = 10**7  # seconds


def duration(seconds: float | None) -> float | None:
    if seconds is not None and not (math.isfinite(seconds) and 0 < seconds <= _LONGEST):
        raise typer.BadParameter(f"give a number of seconds above 0 and up to {_LONGEST}")
    return seconds


AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Seed of the search.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Claims to run at once. By default, one a core."),
]
MemoryLimit = Annotated[
    int | None, typer.Option(min=1, metavar="MB", help="Stop a claim that takes more memory.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on this dask cluster.")
]
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `verify` wrote.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="Save the evidence and reports.")]
