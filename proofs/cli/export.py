"""`proofs export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from proofs.console.options import AsJson


class Target(StrEnum):
    smtlib = "smtlib"
    coq = "coq"


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of saved results.")],
    to: Annotated[
        Target, typer.Option(help="The queries on which z3 was trusted, or Coq theorems.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to write. By default, DIR/smtlib or DIR/coq."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write the saved evidence for another prover."""
    import shlex

    from proofs.console.progress import live_display
    from proofs.console.terminal import Exit, complain, counted, plain, print_json, say
    from proofs.exporting import exporter
    from proofs.exporting.manifest import manifest_path

    place = out or exporter.default_folder(folder, to.value)
    try:
        with live_display() as live:
            manifest = exporter.export(
                folder,
                to.value,
                place,
                progress=lambda doing: live.update(plain(doing), refresh=True),
            )
    except exporter.NotConfirmed as error:
        complain(f"error: {error}")
        if as_json:
            print_json({"format": 1, "to": to.value, "problems": error.problems})
        raise typer.Exit(Exit.FELL_SHORT) from None
    if as_json:
        print_json(manifest)
        return
    left_out = [entry for entry in manifest["not_covered"] if entry["claim"]]
    say(f"Wrote {counted(len(manifest['files']), 'file')} to {place}.")
    if not manifest["complete"]:
        say("The run that wrote these results was cut short, so some claims are absent.")
    if len(left_out) <= 10:
        for entry in left_out:
            say(f"Not covered: {entry['claim']}, {entry['what']}: {entry['why']}.")
    else:
        say(f"Not covered, in whole or in part: {len({e['claim'] for e in left_out})} claims.")
    say(f"{manifest_path(place, to.value)} lists the files, and all that is not covered.")
    if manifest["files"]:
        say(f"To check them: python -m proofs.exporting {shlex.quote(str(place))}")
