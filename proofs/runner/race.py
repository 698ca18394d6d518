"""Runs the two searches side by side, until one has a verdict or the time is up."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from proofs.authoring.narration import Told
from proofs.language.parser import parse_statement
from proofs.processes.executor import Limits, Note, Stopped, Task
from proofs.processes.local import LocalExecutor
from proofs.results.findings import Finding, Findings
from proofs.results.notation import statement_text
from proofs.results.outcome import Outcome
from proofs.runner.refuting import searches, witnesses
from proofs.runner.vacuity import SECONDS, survey
from proofs.tactics.decide.limits import MEGABYTES
from proofs.tactics.decide.narrative import Line
from proofs.tactics.decide.proving import Tried, prove

ID = "statement"
_DECIDED = ("proved", "refuted")


class Judged(NamedTuple):
    outcome: Outcome
    lines: list[Line]


def _judged(claim: Finding, **evidence: Any) -> Outcome:
    """In the task, so that the time limit bounds the kernel's replay too."""
    findings = Findings()
    findings.add(claim, **evidence)
    return findings.outcomes[claim.id]


def _proving(claim: Finding, seed: int, seconds: float, send: Callable[[Any], None]) -> None:
    """The hypotheses come first: a vacuous statement must not pass for a plain proved one."""
    sampled = witnesses(claim.statement)
    surveyed = survey(claim.statement, sampled, seed, seconds=min(SECONDS, seconds / 4))
    witness = next(iter(sampled.values()), surveyed.witness)

    def judged(**evidence: Any) -> Outcome:
        outcome = _judged(claim, witness=witness, vacuous=surveyed.vacuous, **evidence)
        return replace(outcome, unmet=surveyed.unmet)

    if surveyed.vacuous or surveyed.unmet:
        send(Judged(early := judged(), []))
        if early.standing.verdict == "proved":
            return
    if found := prove(claim.statement, send):
        send(Judged(judged(proof=found.derivation), found.lines))


def _refuting(claim: Finding, seed: int, seconds: float, send: Callable[[Any], None]) -> None:
    for evidence, record in searches(claim.statement, seed, seconds):
        outcome = _judged(claim, **evidence)
        outcome.search = record
        send(Judged(outcome, []))


def _account(tried: Mapping[tuple[str, str], str], is_late: bool, seconds: float) -> list[str]:
    """What was tried in vain."""
    is_true = any(part == "defined" for part, _ in tried)
    part = "defined" if is_true else "true"
    failed = [
        method + " (out of time)" * (outcome == "out of time")
        for (where, method), outcome in tried.items()
        if where == part and outcome
    ]
    aim = (
        "it holds wherever it is defined, but no proof that it is defined"
        if is_true
        else "no proof"
    )
    found = f"{aim} and no counterexample was found" + f" in {seconds:g} s" * is_late
    return [found, *[f"tried: {', '.join(failed)}"] * bool(failed)]


def race(text: str, seed: int, start: float, seconds: float) -> Findings:
    statement_text(parse_statement(text), text)  # so that an error names no id
    claim = Finding(ID, statement=text, title="The statement")
    import_module("z3")  # once, and not in each fork
    best, tried, troubles = Judged(_judged(claim), []), dict[tuple[str, str], str](), list[str]()
    running: dict[str, Task] = {
        "proof": partial(_proving, claim, seed, seconds),
        "counterexample": partial(_refuting, claim, seed, seconds),
    }
    with closing(LocalExecutor(len(running))) as executor:
        for key, task in running.items():
            executor.submit(key, task, Limits(seconds + 1, MEGABYTES))
        while (
            running
            and time.monotonic() < start + seconds
            and best.outcome.standing.verdict not in _DECIDED
        ):
            for event in executor.poll():
                if not isinstance(event, Note):
                    del running[event.key]
                if isinstance(event, Stopped):
                    troubles.append(f"the search for a {event.key} {event.cause}")
                elif isinstance(event.value, Tried):
                    tried[event.value.part, event.value.method] = event.value.outcome
                elif event.value and _rank(event.value) >= _rank(best):
                    best = event.value
                elif event.value:
                    troubles += event.value.outcome.reasons
    outcome, verdict = best.outcome, best.outcome.standing.verdict
    if best.lines:
        claim.outline = Told(best.lines)
    elif verdict not in _DECIDED:
        outcome.reasons += [*_account(tried, bool(running), seconds), *troubles]
    outcome.seconds = time.monotonic() - start
    claim.expected = verdict  # nobody said what to expect, so no verdict falls short
    findings = Findings(seed)
    findings.adopt(claim, outcome)
    return findings


def _rank(judged: Judged) -> tuple[bool, bool, int]:
    standing = judged.outcome.standing
    order = ("undecided", "tested", *_DECIDED).index(standing.verdict)
    return standing.verdict in _DECIDED, bool(standing.vacuous), order
