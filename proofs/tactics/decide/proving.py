"""The search for a proof, as a task that runs until it is stopped."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from proofs.kernel.rules import Theorem
from proofs.language.definedness import definedness
from proofs.language.terms import Term, beta
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.decide.methods import METHODS
from proofs.tactics.decide.narrative import Line, narrated
from proofs.tactics.decide.solver import Solver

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


def _in_rounds(goal: Goal, part: str, send: Callable[[Any], None]) -> Theorem | None:
    patience = 1.0
    while True:
        start = _spent()
        with suppress(Stuck):
            return Solver(METHODS, patience, lambda *ending: send(Tried(part, *ending)))(goal)
        if _spent() - start < patience / 2:  # no method ran out of time
            return None
        patience *= _GROWTH


def prove(statement: Term, send: Callable[[Any], None]) -> Found | None:
    goal = Goal(beta(statement))
    true = _in_rounds(goal, "true", send)
    defined = true and _in_rounds(goal.to(definedness(statement)), "defined", send)
    return Found(*narrated(goal, defined, true)) if true and defined else None
