"""`python -m proofs.exporting DIR` gives an export to the other prover."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from proofs.console.options import AsJson, duration
from proofs.console.terminal import Exit, complain, print_json, say
from proofs.exporting.coq import checker as coq
from proofs.exporting.manifest import FORMAT, manifest_path
from proofs.exporting.smtlib import checker as smtlib
from proofs.language.errors import InputError
from proofs.processes.local import available_cores

_CHECKERS = {"smtlib": ("cvc5", "queries", smtlib), "coq": ("Coq", "theorems", coq)}

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command()
def confirm(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `export` wrote.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="By default, one a core.")
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="N", callback=duration, help="The limit for one attempt on one file."),
    ] = None,
    at_least: Annotated[
        int, typer.Option(min=0, max=100, metavar="PERCENT", help="Fail if fewer are confirmed.")
    ] = 0,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="CLAIM", help="For Coq: this claim, and what it uses. Repeatable."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Have cvc5 solve the exported queries, or Coq compile the exported theorems."""
    present = [to for to in _CHECKERS if manifest_path(folder, to).is_file()]
    if not present:
        raise InputError(f"{folder} has no manifest: give the folder that `proofs export` wrote")
    if only and "coq" not in present:
        raise InputError(f"--only chooses theorems of Coq, and {folder} has none")
    outcomes, passed = {}, True
    for to in present:
        prover, things, checker = _CHECKERS[to]
        given = folder, jobs or available_cores(), seconds or checker.SECONDS
        found = coq.check(*given, only or ()) if to == "coq" else smtlib.check(*given)
        outcomes[to], confirmed, total = found, found["confirmed"], found["total"]
        enough = 100 * confirmed >= at_least * total
        passed = passed and enough and not found["failed"]
        if as_json:
            continue
        for entry in found["open"]:
            say(f"{entry['file']}: no answer ({entry['why']})")
        for entry in found["failed"]:
            say(f"{entry['file']}: FAILED: {entry['why']}", "bold red")
        share = f" ({1000 * confirmed // total / 10:g}%)" if total else ""
        say(f"{prover} confirms {confirmed} of {total} {things}{share}.")
        if cited := found.get("cited"):
            say(f"Besides the axioms of its own library, it assumes: {', '.join(cited)}.")
        if not enough:
            say(f"That is less than {at_least}%.", "bold red")
    if as_json:
        print_json({"format": FORMAT, "passed": passed, **outcomes})
    raise typer.Exit(Exit.DONE if passed else Exit.FELL_SHORT)


if __name__ == "__main__":
    try:
        app(prog_name="python -m proofs.exporting")
    except InputError as error:
        complain(f"error: {error}")
        sys.exit(Exit.BAD_INPUT)
