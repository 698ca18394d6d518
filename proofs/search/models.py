"""z3 as a source of guesses, with its work counted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from proofs.language import symbolic as sym
from proofs.language.errors import Unknown
from proofs.language.symbolic import Truth
from proofs.oracle.decide import Query, Solution, Undecided, decide_by, values_in
from proofs.oracle.solver import ask, configured
from proofs.search.budget import Meter

_MAX_SCRIPT = 50_000
_STEP_COST = {"smt": 2.0, "nlsat": 4.0, "qsat": 0.5, "nlqsat": 0.4}  # in units of work


class Models:
    """The queries of one search share a context, which takes longer to make than most to solve."""

    def __init__(self, meter: Meter, effort: int) -> None:
        self.meter, self.effort = meter, effort  # the work that one query may take
        self._steps = 0
        self._decided: dict[Truth, bool | None] = {}

    @cached_property
    def _context(self) -> Any:
        import z3

        return z3.Context()

    @contextmanager
    def patient(self, factor: int) -> Iterator[None]:
        """Within the block, a query may take this many times the usual work."""
        usual, self.effort = self.effort, self.effort * factor
        try:
            yield
        finally:
            self.effort = usual

    def solve(self, formula: Truth) -> Solution:
        query = Query(formula)
        script, engine = query.script, query.engine
        self.meter.charge(len(script) // 2)
        if len(script) > _MAX_SCRIPT:
            raise Unknown("a formula is too large for z3")
        solver = configured(engine, int(self.effort / _STEP_COST[engine]), self._context)
        if (seconds := self.meter.seconds_left) is not None:
            solver.set("timeout", int(1000 * min(seconds + 0.5, 3600)))
        answer = ask(solver, script)
        steps = max(dict(iter(solver.statistics())).get("rlimit count", 0) - self._steps, 0)
        self._steps += steps
        self.meter.spend(1200 + len(script) // 2 + int(steps * _STEP_COST[engine]))
        if answer != "sat":
            return answer == "unsat", None
        values = values_in(solver.model())
        self.meter.spend(100 * len(values))
        unknowns = sorted(sym.unknowns_of(formula))
        return False, {atom: values.get(query.names.get(atom, "")) or 0 for atom in unknowns}

    def decide(self, formula: Truth) -> bool:
        """The truth of a formula with no free unknown."""
        if formula not in self._decided:
            try:
                self._decided[formula] = decide_by(self._answered, formula)
            except Undecided:
                self._decided[formula] = None
        if (answer := self._decided[formula]) is None:
            raise Undecided
        return answer

    def _answered(self, formula: Truth) -> Solution:
        """Where z3 gives up on a formula, its opposite is not worth the work."""
        impossible, point = self.solve(formula)
        if not impossible and point is None:
            raise Undecided
        return impossible, point
