"""The searches for a counterexample, from the quickest to the longest."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from proofs.kernel.errors import Rejected
from proofs.kernel.instances import check_instance
from proofs.language.clauses import clauses
from proofs.language.errors import Unknown
from proofs.language.terms import Term
from proofs.results.judged import Json
from proofs.runner import hidden
from proofs.search import Budget, search
from proofs.search.points import written
from proofs.tactics.decide.samples import Point, value_at

_FIRST = 0.7  # seconds of the first search
_STAGES = {
    "random": hidden.failing_samples,
    "special points": hidden.special_points,
    "large sizes": hidden.large_sizes,
    "descent": hidden.narrow_dips,
}


def _confirmed(statement: Term, clause: int, point: Point, *kinds: str) -> Json | None:
    with suppress(Rejected, Unknown):
        instance = {"clause": clause, "values": {name: written(x) for name, x in point.items()}}
        return instance if check_instance(statement, instance).kind in kinds else None
    return None


def _hidden(statement: Term) -> Iterator[tuple[str, Json]]:
    for stage, candidates in _STAGES.items():
        for number, clause in enumerate(clauses(statement)):
            for point in candidates(clause):
                if instance := _confirmed(statement, number, point, "false", "undefined"):
                    yield stage, instance


def searches(statement: Term, seed: int, seconds: float) -> Iterator[tuple[Json, Json]]:
    """The parts of a certificate that each search gives, and its record."""
    first = search(statement, seed=seed, budget=Budget.for_seconds(min(_FIRST, seconds / 2)))
    yield {"counterexample": first.counterexample, "witness": first.witness}, first.record()
    if first.counterexample or first.exhaustive:
        return
    # A stage that breaks on an unusual statement must not keep the last search from running.
    with suppress(Rejected, Unknown, ArithmeticError, TypeError):
        for stage, instance in _hidden(statement):
            record = first.record() | {"found_by": stage, "reason": ""}
            yield {"counterexample": instance, "witness": first.witness}, record
            return
    last = search(statement, seed=seed, budget=Budget.for_seconds(seconds * 0.6))
    yield {"counterexample": last.counterexample, "witness": last.witness}, last.record()


def witnesses(statement: Term) -> dict[int, Json]:
    """For each clause, an instance that meets its hypotheses, if one is quick to find."""
    found = {}
    for number, clause in enumerate(clauses(statement)):
        points = (p for p in hidden.some_points(clause) if value_at(clause.conclusion, p) is True)
        if instance := next((_confirmed(statement, number, p, "holds") for p in points), None):
            found[number] = instance
    return found
