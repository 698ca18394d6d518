"""Runs z3. Only its answer `unsat` is ever trusted."""

import math
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache
from typing import Any

from proofs.language.trust import LOGS
from proofs.language.work import METER

# z3's default strategies switch by the clock. These do not, so with a limit on counted work a
# busy machine gives the same answer as an idle one.
ENGINES: dict[str, tuple[str, ...]] = {
    "smt": (),
    "triggers": (),  # as smt, but it gives up rather than search for instances of a quantifier
    "nlsat": ("simplify", "qfnra-nlsat"),
    "qsat": ("simplify", "qsat"),
    "nlqsat": ("simplify", "blast-term-ite", "simplify", "nlqsat"),
}
MAX_EFFORT = 50_000_000
_SLIGHT, _MARGIN = 5000, 6
_QUERY, _PER_UNIT = 2000, 2  # the work of any query; z3's units of effort in one of ours
_SHORT = 6000  # a longer script is seldom settled with a slight effort

_latest: list[Any] = []  # the main thread's last context and solver, which the next query frees
_pools: list[ThreadPoolExecutor] = []  # at most one: starting a thread costs as much as a query


def run(
    script: str, engine: str, effort: int, context: Any = None, cpu: float = math.inf
) -> tuple[str, Any]:
    """z3's answer to SMT-LIB declarations and assertions, with the solver that gave it.

    Unless a context is given the query has a fresh one, so that no earlier query can sway it.
    z3 counts some work unevenly, so after `cpu` seconds the main thread stops it: TimeoutError.
    """
    if engine not in ENGINES or not 0 < effort <= MAX_EFFORT:
        raise ValueError(f"z3 has no engine {engine!r} with an effort of {effort}")
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and (cpu < math.inf or callable(signal.getsignal(signal.SIGINT)))):
        return _solved(script, engine, effort, context, [])
    # Ctrl-C must not pass for an answer. Python would hear it only after z3 has returned, and
    # would drop it while it frees z3's objects. So this thread only waits.
    if not _pools:
        _pools.append(ThreadPoolExecutor(1))
    deadline = time.process_time() + cpu
    work = _pools[0].submit(_solved, script, engine, effort, context, _latest)
    try:
        while wait([work], 0.05).not_done:  # a signal to another thread ends no wait
            if time.process_time() > deadline:
                raise TimeoutError
        return work.result()
    except BaseException:
        while wait([work], 0.01).not_done:
            for running in _latest[:1]:
                running.interrupt()
        _shared.cache_clear()  # a context may stay interrupted
        raise


def _end_thread() -> None:
    """A process with threads is not safe to fork, and its child would have none of them."""
    while _pools:
        _pools.pop().shutdown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_end_thread)


def _solved(
    script: str, engine: str, effort: int, context: Any, kept: list[Any]
) -> tuple[str, Any]:
    import z3

    kept.clear()
    kept.append(context := context or z3.Context())
    kept.append(solver := configured(engine, effort, context))
    return ask(solver, script), solver


def configured(engine: str, effort: int, context: Any) -> Any:
    """A solver with no assertions."""
    import z3

    if not ENGINES[engine]:
        solver = z3.SimpleSolver(ctx=context)
        solver.set("mbqi", engine == "smt")
    else:
        solver = z3.Then(*ENGINES[engine], ctx=context).solver()
    solver.set("rlimit", effort, "ctrl_c", False)  # or z3 catches it, and answers `unknown`
    return solver


def ask(solver: Any, script: str) -> str:
    import z3

    solver.from_string(script)
    try:
        return str(solver.check())
    except z3.Z3Exception:  # the engine does not serve this kind of problem
        return "unknown"


def trust(script: str, answer: str) -> bool:
    """Whether the answer is `unsat`, in which case the query is logged as relied upon."""
    if answer == "unsat":
        for log in LOGS:
            log.append(script)
    return answer == "unsat"


def unsatisfiable(script: str, engine: str, effort: int) -> bool:
    return trust(script, answer(script, engine, effort, again=True))


def answer(script: str, engine: str, effort: int, again: bool = False) -> str:
    """`unsat`, `sat`, `unknown`, or `incomplete` if a model may fail only the quantified facts.

    With `again`, an answer that may hang on the context is sought once more in the other.
    """
    METER.spend(_QUERY + len(script))
    affordable = min(effort, max(1, _PER_UNIT * METER.left))
    # Whether z3 hits on the instance of a quantifier hangs on the history of its context, and a
    # replay has another. So that is left to a fresh one, though 0.1.0 saved proofs that did not.
    guesses = engine == "smt" and ("(exists " in script or "(forall " in script)
    first, second = (_afresh, _soonest) if guesses else (_soonest, _afresh)
    found, used = first(script, engine, int(affordable))
    if again and found in (("unknown", "incomplete") if guesses else ("incomplete",)):
        found, used = second(script, engine, int(affordable))
    cut_short = found == "unknown" and affordable < effort
    METER.spend(METER.left + 1 if cut_short else max(used - _SLIGHT, 0) / _PER_UNIT)
    return found


@lru_cache(maxsize=1 << 12)  # the replay of a proof asks what its tactics have just asked
def _soonest(script: str, engine: str, effort: int) -> tuple[str, int]:
    """The answer, and the effort that it took.

    Most queries take less time than making a context, so they share one. It holds no assertions,
    but its history changes the work that a query takes. So it may use only a small part of the
    effort, and what it shows is within easy reach of a replay with another history.
    """
    if _MARGIN * _SLIGHT <= effort <= MAX_EFFORT and len(script) <= _SHORT:
        found = _told(*run(script, engine, _SLIGHT, _shared(threading.get_ident())))
        if found != "unknown":
            return found, 0
    return _afresh(script, engine, effort)


@lru_cache(maxsize=1 << 12)
def _afresh(script: str, engine: str, effort: int) -> tuple[str, int]:
    found, solver = run(script, engine, effort)
    return _told(found, solver), min(solver.statistics().get_key_value("rlimit count"), effort)


def _told(found: str, solver: Any) -> str:
    incomplete = found == "unknown" and solver.reason_unknown() == "(incomplete quantifiers)"
    return "incomplete" if incomplete else found


@lru_cache(maxsize=4)
def _shared(thread: int) -> Any:
    import z3

    return z3.Context()


memories: list[Any] = [_soonest, _shared]  # the caches that make one query sway another


def forget() -> None:
    """What follows will not depend on the queries so far."""
    for memory in memories:
        memory.cache_clear()


def numeral(numerator: object, denominator: object = 1, real: bool = True) -> str:
    digits = (signed := str(numerator)).lstrip("-")
    text = (
        digits
        if not real
        else f"{digits}.0"
        if denominator == 1
        else f"(/ {digits}.0 {denominator}.0)"
    )
    return f"(- {text})" if signed.startswith("-") else text
