"""`proofs search`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from proofs.authoring.catalogue import Catalogue, is_file
from proofs.cli.cluster import cluster_at
from proofs.console.findings import counterexample, tally
from proofs.console.progress import progress
from proofs.console.terminal import (
    Exit,
    complain,
    print_json,
    print_table,
    say,
    say_lines,
    verdict_text,
)
from proofs.language.errors import InputError
from proofs.language.parser import parse_statement
from proofs.language.source import source
from proofs.processes.interrupts import deferred_interrupts
from proofs.processes.local import LocalExecutor, available_cores
from proofs.runner.searching import Target, checked_sizes, search_all
from proofs.runner.settings import limits_for
from proofs.search import Budget
from reports.verdicts import qualified, trusting

_COUNTS = {"instances": "Instances", "met_hypotheses": "Met hypotheses"}


def run(
    targets: Sequence[str],
    seed: int,
    seconds: float | None,
    jobs: int | None,
    megabytes: int | None,
    scheduler: str | None,
    as_json: bool,
) -> int:
    statements, expected = _read_targets(targets)
    budget = Budget.for_seconds(seconds) if seconds else Budget.for_depth("standard")
    # The search ends itself. This limit is for one evaluation that never returns.
    limits = limits_for("standard", seconds and 3 * seconds + 30, megabytes)
    with cluster_at(scheduler) as cluster, deferred_interrupts() as interrupts:
        executor = LocalExecutor(jobs or available_cores(), statements.values())
        with progress(len(statements), lambda: bool(interrupts)) as watcher, closing(executor):
            findings = search_all(statements, seed, budget, limits, executor, watcher, cluster)
    records = [
        {"id": id, "statement": source(statement), "expected": expected.get(id), **findings[id]}
        for id, (statement, _) in statements.items()
        if id in findings
    ]
    complete = len(records) == len(statements)
    if as_json:
        print_json({"format": 1, "complete": complete, "seed": seed, "claims": records})
    else:
        _print_summary(records)
    if not complete:
        complain(f"Interrupted after {len(records)} of {len(statements)}.")
        return 128 + interrupts[0]
    surprises = {record["verdict"] for record in records if _is_surprise(record)}
    return Exit.FELL_SHORT if "refuted" in surprises else Exit.UNDECIDED if surprises else Exit.DONE


def _read_targets(targets: Sequence[str]) -> tuple[dict[str, Target], dict[str, str]]:
    """The statements by id, and the expected verdicts of those that are claims."""
    names = [target for target in targets if _is_name(target)]
    claims = Catalogue.load(names).select(names) if names else []
    statements = {
        claim.id: Target(claim.statement, checked_sizes(claim, "standard")) for claim in claims
    }
    for number, text in enumerate((target for target in targets if not _is_name(target)), 1):
        try:
            statements[f"statement {number}"] = Target(parse_statement(text), {})
        except InputError as error:
            raise InputError(f"in statement {number}: {error}") from None
    return statements, {claim.id: claim.expected for claim in claims}


def _is_name(target: str) -> bool:
    word = re.fullmatch(r"[\w.-]+", target) and target not in ("True", "False")
    return bool(word) or is_file(target)


def _is_surprise(record: Mapping[str, Any]) -> bool:
    if record["verdict"] == "undecided":  # not every cited fact can be evaluated
        return record["expected"] not in ("undecided", "cited")
    return bool(record["verdict"] == "refuted" != record["expected"])


def _print_summary(records: Sequence[Mapping[str, Any]]) -> None:
    rows = []
    for record in records:
        id, refuted = record["id"], record["verdict"] == "refuted"
        if refuted:
            note = "" if _is_surprise(record) else ", as expected"
            say(
                f"{id}: refuted{trusting(record)}{note}",
                "bold red" if _is_surprise(record) else "bold",
            )
            say_lines(counterexample(record["counterexample"], record["failure"], 2))
            say()
        elif record["reason"]:
            say(f"{id}: undecided: {record['reason']}\n")
        elif record["expected"] == "refuted":
            say(f"{id}: expected to be refuted, but this search found no counterexample\n")
        counts = [str((record["search"] or {}).get(key, "")) for key in _COUNTS]
        rows.append((id, verdict_text(qualified(record)), *counts, f"{record['seconds']:.1f}"))
    print_table(("Target", "Verdict", *_COUNTS.values(), "Seconds"), rows)
    say(f"\n{tally(records, 'target')}.")
