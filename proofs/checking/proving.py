"""The search for a proof, as a task that runs until it is stopped."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from proofs.checking.methods import METHODS
from proofs.checking.narrative import Line, narrated
from proofs.checking.solver import Solver
from proofs.language.definedness import definedness
from proofs.language.terms import Term, beta
from proofs.tactics.goal import Goal, Stuck

_GROWTH = 4  # of the time for each method, from one round to the next


class Found(NamedTuple):
    derivation: dict[str, Any]
    lines: list[Line]


class Tried(NamedTuple):
    """How a method ended on the statement or on its being defined. No outcome means success."""

    part: str
    method: str
    outcome: str


def _spent() -> float:
    return sum(os.times()[:4])


def prove(statement: Term, send: Callable[[Any], None]) -> Found | None:
    goal, patience = Goal(beta(statement)), 1.0
    shown = []
    for part, formula in (("true", goal.formula), ("defined", definedness(statement))):
        while len(shown) < 1 + (part == "defined"):
            start = _spent()
            solver = Solver(METHODS, patience, lambda *ending: send(Tried(part, *ending)))
            try:
                shown.append(solver(goal.to(formula)))
            except Stuck:
                if _spent() - start < patience / 2:  # no method ran out of time
                    return None
                patience *= _GROWTH
    return Found(*narrated(goal, shown[1], shown[0]))
