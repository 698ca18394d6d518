"""z3 as a guide: which formulas a contradiction needs, or else a point at which they all hold."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from flint import fmpq

from proofs.language.work import METER
from proofs.oracle import solver

_QUERY, _PER_UNIT = 1500, 2  # the work of any query; z3's units of effort in one of ours
_BACKSTOP, _OVERRUN = 5.0, 3_000_000  # seconds of CPU for a query, and the work that they count as


class Answer(NamedTuple):
    core: list[int] | None = None  # by position
    point: dict[str, fmpq] | None = None  # near an irrational one


@lru_cache(maxsize=1)
def _context(thread: int) -> Any:
    import z3

    return z3.Context(unsat_core=True)


solver.memories.append(_context)
forget = _context.cache_clear


def asked(declarations: Sequence[str], formulas: Sequence[str], engine: str, effort: int) -> Answer:
    named = [f"(assert (! {formula} :named n{i}))" for i, formula in enumerate(formulas)]
    script = "\n".join(["(set-option :produce-unsat-cores true)", *declarations, *named])
    METER.spend(_QUERY + len(script) / 2)
    try:
        context = _context(threading.get_ident())
        answer, found = solver.run(script, engine, effort, context, _BACKSTOP)
    except TimeoutError:
        _context.cache_clear()
        METER.spend(_OVERRUN)
        return Answer()
    except BaseException:
        _context.cache_clear()  # a context may stay interrupted
        raise
    if answer == "unsat":
        return Answer(core=sorted(int(name.decl().name()[1:]) for name in found.unsat_core()))
    if answer == "unknown":
        METER.spend(effort / _PER_UNIT)
    if answer != "sat" or engine != "nlsat":
        return Answer()
    model = found.model()
    values = {name.name(): model[name] for name in model.decls() if name.name()[0] == "x"}
    return Answer(point={name: _near(value) for name, value in values.items()})


def _near(value: Any) -> fmpq:
    return fmpq((value.approx(20) if hasattr(value, "approx") else value).as_string())
