"""The searches for a counterexample, from the quickest to the longest."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from proofs.checking.samples import samples, value_at
from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.instances import check_instance
from proofs.language.clauses import Binding, clauses
from proofs.language.errors import Unknown
from proofs.language.terms import Term, make
from proofs.results.judged import Json
from proofs.search import Budget, search
from proofs.search.points import written
from proofs.tactics.goal import Goal


def searches(statement: Term, seed: int, seconds: float) -> Iterator[tuple[Json, Json]]:
    """The parts of a certificate that each search gives, and its record."""
    for budget in (Budget.for_seconds(min(0.5, seconds)), Budget.for_seconds(seconds / 3)):
        found = search(statement, seed=seed, budget=budget)
        yield {"counterexample": found.counterexample, "witness": found.witness}, found.record()
        if found.counterexample or found.exhaustive:
            return


def witness(statement: Term) -> dict[str, Any] | None:
    """An instance which shows that a statement is not vacuous, if one is quick to find."""
    clause = clauses(statement)[0]
    formulas = (make("in", *x) if isinstance(x, Binding) else x for x in clause.prefix)
    for point in samples(Goal(clause.conclusion, tuple(map(rules.assume, formulas)))):
        if value_at(clause.conclusion, point) is True:
            with suppress(Rejected, Unknown):
                instance = {"clause": 0, "values": {n: written(v) for n, v in point.items()}}
                return instance if check_instance(statement, instance).kind == "holds" else None
    return None
