"""Races a search for a proof against a search for a counterexample."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from proofs.language.errors import InputError

if TYPE_CHECKING:
    from proofs.results.findings import Findings

MAX_SECONDS = 10**7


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


def check(statement: str, *, seconds: float = 10, seed: int = 0) -> Checked:
    """Prove or refute a statement, within this many seconds by the clock."""
    start = time.monotonic()
    if not isinstance(statement, str):
        raise InputError(f"the statement must be text, not {type(statement).__name__}")
    if not (isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS):
        raise InputError(f"give a number of seconds above 0 and up to {MAX_SECONDS}")
    if type(seed) is not int or seed < 0:
        raise InputError(f"the seed must be a natural number, not {seed!r}")
    from proofs.results.judged import vacuity
    from proofs.runner.race import race

    findings = race(statement, seed, start, seconds)
    (outcome,) = findings.outcomes.values()
    instance = outcome.certificate["counterexample"]
    values = None if instance is None else dict(instance["values"])
    reason, vacuous = "; ".join(outcome.reasons), vacuity(outcome.standing)["vacuous"]
    return Checked(outcome.standing.verdict, values, reason, vacuous, findings)
