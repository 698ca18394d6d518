"""Whether the hypotheses of a statement can be met: an instance, or a proof that there is none."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.clauses import Clause, clauses
from proofs.language.definedness import definedness
from proofs.language.terms import FALSE, TRUE, Term, beta
from proofs.results.judged import Json
from proofs.search import Budget, search
from proofs.search.budget import BRIEF
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.decide.limits import within
from proofs.tactics.decide.methods import METHODS
from proofs.tactics.decide.narrative import narrated
from proofs.tactics.decide.solver import Solver

SECONDS = 3  # of CPU, for the proof that one part is vacuous
# Does a stage of the work, given its name, all that it depends on, and how to do it.
Stage = Callable[[str, tuple[Any, ...], Callable[[], Any]], Any]


class Survey(NamedTuple):
    witness: Json | None  # of the hypotheses alone
    vacuous: list[Json]  # as in a certificate
    unmet: list[int]  # the parts, counted from 1, with neither


def survey(
    statement: Term,
    met: Collection[int],
    seed: int,
    stage: Stage = lambda name, inputs, work: work(),
    seconds: float = SECONDS,
) -> Survey:
    """Look into each clause but those that are known to be `met`."""
    witnesses, vacuous, unmet = list[Json](), list[Json](), list[int]()
    for index, clause in enumerate(clauses(statement)):
        if index in met or not clause.prefix:
            continue
        subject = f"the hypotheses of part {index + 1}"
        possible, denied = (Clause(clause.prefix, end).closed() for end in (TRUE, FALSE))
        for budget in (BRIEF, Budget.for_depth("quick")):
            inputs = possible, seed, budget
            found = stage(f"searching {subject} ({budget.name})", inputs, partial(_met, *inputs))
            if found["witness"]:
                witnesses.append({**found["witness"], "clause": index, "hypotheses_only": True})
                break
        else:
            found = stage(f"refuting {subject}", (denied,), partial(_proof, denied, seconds))
            if found["proof"]:
                vacuous.append({"clause": index, **found})
            else:
                unmet.append(index + 1)
    return Survey(next(iter(witnesses), None), vacuous, unmet)


def _met(statement: Term, seed: int, budget: Budget) -> Json:
    return {"witness": search(statement, seed=seed, budget=budget).witness}


def _proof(statement: Term, seconds: float) -> Json:
    def both(goal: Goal) -> Theorem:
        solver = Solver(METHODS)
        return rules.conjoin(solver(goal), solver(goal.to(definedness(statement))))

    goal = Goal(beta(statement))
    with suppress(Stuck):
        true, defined = within(seconds, goal, both).inputs
        return {"proof": narrated(goal, defined, true)[0]}
    return {"proof": None}
