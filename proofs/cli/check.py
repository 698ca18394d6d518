"""`proofs check`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from proofs.console.findings import counterexample
from proofs.console.options import AsJson, Out, Seed, duration
from proofs.console.terminal import Exit, print_json, say, say_lines
from reports.verdicts import caveat

_EXITS = {"proved": Exit.DONE, "refuted": Exit.FELL_SHORT}


def check(
    statement: Annotated[
        str, typer.Argument(metavar="STATEMENT", help="In the statement language.")
    ],
    seconds: Annotated[
        float | None, typer.Option(metavar="N", callback=duration, help="A limit by the clock.")
    ] = None,
    out: Out = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Prove or refute one statement, with no proof from you."""
    from proofs.language.parser import parse_statement
    from proofs.results.saving import reserve
    from proofs.runner import checking

    if out is not None:
        parse_statement(statement)  # bad input leaves no folder behind
        reserve(out, ["statement"])
    answer = checking.check(statement, seconds=seconds, seed=seed)
    if out is not None:
        answer.save(out)
    (print_json if as_json else _print)(answer.record())
    raise typer.Exit(_EXITS.get(answer.verdict, Exit.UNDECIDED))


def _print(record: Mapping[str, Any]) -> None:
    warning = caveat(record)
    if record["verdict"] == "proved":
        say(f"Proved, but {warning}." if warning else "Proved.", "yellow" if warning else "green")
        for step in record["proof"]:
            indent = 2 + 2 * step["label"].count(".")
            if step["kind"] == "defined":
                say("The statement is defined wherever its hypotheses hold.", indent=indent)
            else:
                say(f"{step['label']}. {step['statement']}", indent=indent)
            grounds = ", ".join(
                filter(None, [step["method"], *(f"step {s}" for s in step["steps"])])
            )
            if note := " ".join(filter(None, [step["why"], grounds and f"[{grounds}]"])):
                say(note, "dim", indent=indent + 4)
    elif record["verdict"] == "refuted":
        say("Refuted.", "red")
        say_lines(counterexample(record["counterexample"], record["failure"], 2))
    else:
        say("Neither proved nor refuted.", "yellow")
        for reason in record["reason"].split("; "):
            say(f"{reason[:1].upper()}{reason[1:]}.", indent=2)
        if record["verdict"] == "tested" and record["search"]:
            say(f"It holds at {record['search']['met_hypotheses']} instances or more.", indent=2)
    if record["vacuous_parts"]:
        say(f"The statement is {warning}: the hypotheses cannot all hold.", "yellow")
    elif warning:
        say("No instance was found that meets the hypotheses. They may be impossible.", "yellow")
