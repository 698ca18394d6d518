"""Runs a prover in a fork, under a limit on CPU time that holds even within z3 or sympy."""

from __future__ import annotations

import io
import os
import pickle
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

import psutil

from proofs.kernel.rules import Theorem
from proofs.processes.child import die_with
from proofs.tactics.core.goal import Goal, Prover, Stuck
from proofs.tactics.decide.narrative import in_order, reasons

MEGABYTES = 2048  # that one method may add
_LEAST = 0.01  # seconds; a timer of zero would never fire


class OutOfTime(Stuck):
    """The prover might succeed with more time."""


def within(seconds: float, goal: Goal, prove: Prover) -> Theorem:
    """Limits nest: the time that an inner one uses counts against those around it.

    The theorem comes back as a copy that no rule has made. That is safe, because no verdict rests
    on it: `judge` replays the whole derivation.
    """
    left = signal.getitimer(signal.ITIMER_PROF)[0]
    shared = {id(t): t for fact in goal.facts for t in in_order(fact, set())}
    reading, writing = os.pipe()
    parent = os.getpid()
    if (pid := os.fork()) == 0:
        _serve(
            partial(_confine, parent, min(seconds, left or seconds)), goal, prove, shared, writing
        )
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        data = pipe.read()
    _, status, usage = os.wait4(pid, 0)
    if left:
        left -= usage.ru_utime + usage.ru_stime
        signal.setitimer(signal.ITIMER_PROF, max(left, _LEAST))
        if left < _LEAST:
            signal.raise_signal(signal.SIGPROF)
    if os.waitstatus_to_exitcode(status) == -signal.SIGPROF:
        raise OutOfTime(goal, "out of time")
    if status:
        raise Stuck(goal, "it crashed, or ran out of memory")
    theorems, found, serial = _Reader(data, shared).load()
    if not theorems:
        raise Stuck(goal, found)
    while next(goal.serial) < serial:  # the fork's new variables stay new
        pass
    reasons(goal).update(found)
    result: Theorem = theorems[-1]
    return result


def _confine(parent: int, seconds: float) -> None:
    import resource  # Windows has none, and must get as far as the message that says so

    die_with(parent)
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    if soft == resource.RLIM_INFINITY and sys.platform == "linux":
        room = psutil.Process().memory_info().vms + (MEGABYTES << 20)
        resource.setrlimit(resource.RLIMIT_AS, (room, hard))
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, max(seconds, _LEAST))


def _serve(
    confine: Callable[[], None], goal: Goal, prove: Prover, shared: dict[int, Theorem], pipe: int
) -> NoReturn:
    try:
        confine()
        answer: tuple[list[Theorem], Any, int]
        try:
            result = prove(goal)
        except Stuck as reason:
            answer = [], str(reason), 0
        except Exception as error:  # a method that breaks must not take the others with it
            answer = [], f"failed ({type(error).__name__}: {str(error)[:200]})", 0
        else:
            signal.setitimer(signal.ITIMER_PROF, 0)
            # Premises first, so that pickling does not recurse along the proof.
            new, known = [*in_order(result, set(shared.values())), result], reasons(goal)
            answer = new, {t: known[t] for t in new if t in known}, next(goal.serial)
        with os.fdopen(pipe, "wb") as file:
            _Writer(file, shared).dump(answer)
        os._exit(0)
    finally:
        os._exit(1)


class _Writer(pickle.Pickler):
    """Refers to the theorems that both processes have by their address."""

    def __init__(self, file: Any, shared: dict[int, Theorem]) -> None:
        super().__init__(file)
        self.shared = shared

    def persistent_id(self, item: Any) -> int | None:
        return id(item) if id(item) in self.shared else None


class _Reader(pickle.Unpickler):
    def __init__(self, data: bytes, shared: dict[int, Theorem]) -> None:
        super().__init__(io.BytesIO(data))
        self.shared = shared

    def persistent_load(self, address: int) -> Theorem:
        return self.shared[address]
