"""Runs a prover within a budget of counted work."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from proofs.kernel.rules import Theorem
from proofs.language.work import METER, Exhausted
from proofs.processes.executor import OUT_OF_CPU, Finished, Limits, Stopped
from proofs.processes.limited import events
from proofs.tactics.core.goal import Goal, Prover, Stuck
from proofs.tactics.decide.narrative import Reason, in_order, reasons

SECOND = 1_000_000  # units of work
MEGABYTES = 2048
_FORK = 10_000
# sympy and cvxpy count no work, and z3 counts some unevenly. So CPU time is a backstop.
_SLACK, _START = 2, 1.0


class OutOfWork(Stuck):
    """The prover might succeed with a larger budget."""

    def __init__(self, goal: Goal) -> None:
        super().__init__(goal, "out of budget")


class _Reply(NamedTuple):
    work: float
    failure: str = ""
    theorems: tuple[Theorem, ...] = ()  # premises first, so that pickling does not recurse
    reasons: tuple[tuple[Theorem, Reason], ...] = ()
    serial: int = 0


def within(work: float, goal: Goal, prove: Prover) -> Theorem:
    """Budgets nest: what an inner one uses counts against those around it.

    The theorem comes back as a copy that no rule has made. That is safe, because no verdict rests
    on it: `judge` replays the whole derivation.
    """
    allowed = min(work, METER.left)
    shared = {theorem for fact in goal.facts for theorem in in_order(fact, set())}
    limits = Limits(10**7, MEGABYTES, cpu=_START + _SLACK * allowed / SECOND)

    def task(send: Callable[[Any], None]) -> _Reply:
        METER.spent, METER.limit = 0, allowed
        return _attempted(goal, prove, shared)

    *_, ending = events({"method": task}, limits, shared)
    if isinstance(ending, Stopped) and ending.cause != OUT_OF_CPU:
        METER.spend(_FORK)
        raise Stuck(goal, ending.cause)
    reply: _Reply = ending.value if isinstance(ending, Finished) else _Reply(allowed)
    METER.spend(reply.work + _FORK * (not reply.theorems))
    if not reply.theorems:
        raise Stuck(goal, reply.failure) if reply.failure else OutOfWork(goal)
    while next(goal.serial) < reply.serial:  # the fork's new variables stay new
        pass
    reasons(goal).update(reply.reasons)
    return reply.theorems[-1]


def _attempted(goal: Goal, prove: Prover, shared: set[Theorem]) -> _Reply:
    try:
        result = prove(goal)
    except (Exhausted, OutOfWork):
        return _Reply(min(METER.spent, METER.limit))
    except Stuck as reason:
        return _Reply(METER.spent, str(reason) or "it is stuck")
    new, known = (*in_order(result, shared), result), reasons(goal)
    told = tuple((theorem, known[theorem]) for theorem in new if theorem in known)
    return _Reply(METER.spent, "", new, told, next(goal.serial))
