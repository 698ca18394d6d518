"""z3 as a source of guesses, with its work counted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from proofs.language import symbolic as sym
from proofs.language.decide import Query, _exact
from proofs.language.errors import Unknown
from proofs.language.solver import ENGINES
from proofs.language.symbolic import Atom, Number, Quantified, Truth
from proofs.search.budget import Meter

_MAX_SCRIPT = 50_000
_STEP_COST = {"smt": 2.0, "nlsat": 4.0, "qsat": 0.5, "nlqsat": 0.4}  # in units of work


class Undecided(Unknown):
    """A doubt that has nothing to do with the sizes of the point."""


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

    def solve(self, formula: Truth) -> tuple[bool, dict[Atom, Number] | None]:
        """Whether nothing satisfies the formula, and if not, z3's guess at a solution."""
        import z3

        query = Query(formula)
        script, engine = query.script, query.engine
        self.meter.charge(len(script) // 2)
        if len(script) > _MAX_SCRIPT:
            raise Unknown("a formula is too large for z3")
        if engine == "smt":
            solver = z3.SimpleSolver(ctx=self._context)
        else:
            solver = z3.Then(*ENGINES[engine], ctx=self._context).solver()
        solver.set("rlimit", int(self.effort / _STEP_COST[engine]), "ctrl_c", False)
        if (seconds := self.meter.seconds_left) is not None:
            solver.set("timeout", int(1000 * min(seconds + 0.5, 3600)))
        try:
            solver.from_string(script)
            answer = solver.check()
        except z3.Z3Exception:  # the engine does not serve this kind of problem
            answer = z3.unknown
        steps = max(dict(iter(solver.statistics())).get("rlimit count", 0) - self._steps, 0)
        self._steps += steps
        self.meter.spend(1200 + len(script) // 2 + int(steps * _STEP_COST[engine]))
        if answer != z3.sat:
            return answer == z3.unsat, None
        model = solver.model()
        values = {d.name(): _exact(model[d]) for d in model.decls() if d.arity() == 0}
        self.meter.spend(100 * len(values))
        unknowns = sorted(sym.unknowns_of(formula))
        return False, {atom: values.get(query.names.get(atom)) or 0 for atom in unknowns}

    def decide(self, formula: Truth) -> bool:
        """The truth of a formula with no free unknown."""
        if isinstance(formula, bool):
            return formula
        if formula not in self._decided:
            self._decided[formula] = self._attempt(formula)
        if (answer := self._decided[formula]) is None:
            raise Undecided("neither intervals nor z3 could decide a comparison")
        return answer

    def _attempt(self, formula: Truth) -> bool | None:
        if isinstance(formula, Quantified) and not formula.is_all:
            return not self.decide(sym.negate(formula))
        body = formula.body if isinstance(formula, Quantified) else formula
        holds, point = self.solve(sym.negate(body))
        if holds or point is None:
            return holds or None
        if point and isinstance(formula, Quantified):
            return None if self.decide(sym.Rewriter(point).formula(body)) else False
        return False if self.solve(formula)[0] else None
