"""`check`: one statement, with `decide` and the search side by side until one has a verdict."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from proofs.authoring.narration import Told
from proofs.language.errors import InputError
from proofs.language.parser import parse_statement
from proofs.processes.executor import Limits, Note, Stopped, Task
from proofs.processes.limited import events
from proofs.results.findings import Finding, Findings
from proofs.results.judged import vacuity, values_of
from proofs.results.notation import statement_text
from proofs.results.outcome import Outcome
from proofs.runner.vacuity import sampled_instances, survey
from proofs.search import Budget, search
from proofs.tactics.decide.limits import MEGABYTES
from proofs.tactics.decide.narrative import Line
from proofs.tactics.decide.proving import WORK, Tried, prove, tried

ID = "statement"
BACKSTOP, MAX_SECONDS = 300, 10**7
_USUAL = 10  # seconds; a longer limit buys more work in proportion
_DECIDED = ("proved", "refuted")
_Send = Callable[[Any], None]


@dataclass(frozen=True)
class Checked:
    """`verdict` is the kernel's: `proved` or `refuted`, or else `tested` or `undecided`."""

    verdict: str
    counterexample: dict[str, Any] | None
    reason: str
    vacuous: bool  # whether its hypotheses are shown to be impossible
    _findings: Findings

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def record(self) -> dict[str, Any]:
        """The claim as results.json holds it."""
        record: dict[str, Any] = self._findings.results()["claims"][0]
        return record

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the results, the certificate and the reports, for `recheck` and `report`."""
        self._findings.save(Path(folder))


def check(statement: str, *, seconds: float | None = None, seed: int = 0) -> Checked:
    """Prove or refute a statement, within a budget of counted work and any limit by the clock."""
    start = time.monotonic()
    if not isinstance(statement, str):
        raise InputError(f"the statement must be text, not {type(statement).__name__}")
    limit = BACKSTOP if seconds is None else seconds
    if not (isinstance(limit, int | float) and 0 < limit <= MAX_SECONDS):
        raise InputError(f"give a number of seconds above 0 and up to {MAX_SECONDS}")
    if type(seed) is not int or seed < 0:
        raise InputError(f"the seed must be a natural number, not {seed!r}")
    statement_text(parse_statement(statement), statement)  # so that an error names no id
    claim = Finding(ID, statement=statement, title="The statement")
    outcome, lines = _raced(claim, seed, WORK * max(1, (seconds or 0) / _USUAL), limit, start)
    standing = outcome.standing
    claim.outline = Told(lines) if lines else None
    claim.expected = standing.verdict  # nobody said what to expect, so no verdict falls short
    findings = Findings(seed)
    findings.adopt(claim, replace(outcome, seconds=time.monotonic() - start))
    values, reason = values_of(outcome.certificate["counterexample"]), "; ".join(outcome.reasons)
    return Checked(standing.verdict, values, reason, vacuity(standing)["vacuous"], findings)


class _Judged(NamedTuple):
    outcome: Outcome
    lines: list[Line]

    @property
    def rank(self) -> tuple[bool, bool, int]:
        standing = self.outcome.standing
        order = ("undecided", "tested", *_DECIDED).index(standing.verdict)
        return standing.verdict in _DECIDED, bool(standing.vacuous), order


def _judged(claim: Finding, **evidence: Any) -> Outcome:
    """In the task, so that the time limit bounds the kernel's replay too."""
    findings = Findings()
    findings.add(claim, **evidence)
    return findings.outcomes[claim.id]


def _proving(claim: Finding, seed: int, work: float, send: _Send) -> None:
    """The hypotheses come first: a vacuous statement must not pass for a plain proved one."""
    sampled = sampled_instances(claim.statement)
    surveyed = survey(claim.statement, sampled, seed)
    witness = next(iter(sampled.values()), surveyed.witness)

    def judged(**evidence: Any) -> Outcome:
        outcome = _judged(claim, witness=witness, vacuous=surveyed.vacuous, **evidence)
        return replace(outcome, unmet=surveyed.unmet)

    if surveyed.vacuous or surveyed.unmet:
        send(_Judged(early := judged(), []))
        if early.standing.verdict == "proved":
            return
    if found := prove(claim.statement, send, work):
        send(_Judged(judged(proof=found.derivation), found.lines))


def _refuting(claim: Finding, seed: int, work: float, send: _Send) -> None:
    for budget in (Budget.for_depth("quick"), Budget("long", int(work / 3))):
        found = search(claim.statement, seed=seed, budget=budget)
        outcome = _judged(claim, counterexample=found.counterexample, witness=found.witness)
        send(_Judged(replace(outcome, search=found.record()), []))
        if found.counterexample or found.exhaustive:
            return


def _raced(claim: Finding, seed: int, work: float, seconds: float, start: float) -> _Judged:
    import_module("z3")  # once, and not in each fork
    best, troubles = _Judged(_judged(claim), []), list[str]()
    endings: dict[str, dict[str, str]] = {"true": {}, "defined": {}}
    tasks: dict[str, Task] = {
        "proof": partial(_proving, claim, seed, work),
        "counterexample": partial(_refuting, claim, seed, work),
    }
    limits, running = Limits(seconds + 1, MEGABYTES), set(tasks)
    with closing(events(tasks, limits, deadline=lambda: start + seconds)) as race:
        for event in race:
            running -= set() if isinstance(event, Note) else {event.key}
            if isinstance(event, Stopped):
                troubles.append(f"the search for a {event.key} {event.cause}")
            elif isinstance(note := event.value, Tried):
                endings[note.part][note.method] = note.outcome
            elif note and note.rank < best.rank:
                troubles += note.outcome.reasons
            elif note and (best := note).outcome.standing.verdict in _DECIDED:
                return best
    best.outcome.reasons += [*_account(endings, f" in {seconds:g} s" * bool(running)), *troubles]
    return best


def _account(endings: Mapping[str, dict[str, str]], late: str) -> list[str]:
    """What was tried in vain."""
    aim = "it holds wherever it is defined, but no proof that it is defined"
    found = f"{aim if endings['defined'] else 'no proof'} and no counterexample was found{late}"
    failed = endings["defined"] or endings["true"]
    return [found, *[tried(failed)] * any(failed.values())]
