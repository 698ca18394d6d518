"""The state of the search of one clause: it evaluates points, counts them, and keeps the best."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from proofs.kernel.errors import Rejected
from proofs.kernel.instances import check_instance
from proofs.language.clauses import Binding, Clause
from proofs.language.errors import Undefined
from proofs.language.sorts import INT, Sort
from proofs.language.symbolic import Truth
from proofs.language.terms import Term
from proofs.language.values import Value
from proofs.oracle.decide import Undecided
from proofs.search.budget import TooCostly
from proofs.search.landmarks import constants
from proofs.search.metered import FAILURES, MeteredEvaluator
from proofs.search.points import Formula, Point, complexity, degeneracy, leaves, trimmed, written
from proofs.search.sizes import Limit, Reach, Sizes

_WITNESSES_KEPT = 3
_REMEMBERED = 200_000


class Step(NamedTuple):
    """A variable, with the hypotheses that stand between it and the next."""

    name: str
    sort: Sort
    domain: Term
    hypotheses: list[Term]


class Found(NamedTuple):
    point: Point
    instance: dict[str, Any]
    stage: str


@dataclass
class Counts:
    instances: int = 0
    met_hypotheses: int = 0
    undecided: int = 0
    unevaluable: int = 0  # those of them that more work would not decide
    doubt: str = ""  # why the first undecided instance was so


@dataclass
class Hunt:
    statement: Term
    number: int
    clause: Clause
    evaluator: MeteredEvaluator
    allowance: int  # the work that one evaluation may take
    patience: float = math.inf  # as in `Budget`
    stage: str = "evaluation"
    until: float = 0  # the reading of the meter at which the stage ends
    counts: Counts = field(default_factory=Counts)
    found: Found | None = None
    complete: bool = False  # every instance has been decided

    def __post_init__(self) -> None:
        self.meter = self.evaluator.meter
        self.opening: list[Term] = []  # the hypotheses before the first variable
        self.steps: list[Step] = []
        for item in self.clause.prefix:
            if isinstance(item, Binding):
                self.steps.append(Step(item.name, item.var.sort, item.domain, []))
            else:
                (self.steps[-1].hypotheses if self.steps else self.opening).append(item)
        self.integers = [step.name for step in self.steps if step.sort == INT]
        self._remembered: dict[tuple[Any, ...], Any] = {}
        self._names: dict[Term, list[str]] = {}
        self._seen: dict[tuple[Value, ...], str] = {}
        self.reach = Reach()
        self.functions: dict[Formula, None] = {}  # that met the hypotheses which follow them
        self.work_on_functions = 0  # spent on those hypotheses
        self._witnesses: list[tuple[tuple[int, int], Point]] = []

    @cached_property
    def constants(self) -> list[Value]:
        return constants(self.clause.closed(), self.evaluator)

    # Where the search may still go

    @property
    def active(self) -> bool:
        """After a find, the search goes on only if smaller sizes are known to exist."""
        if self.complete or self.meter.used >= self.until:
            return False
        if not self.found:
            return bool(self.counts.met_hypotheses) or self.counts.unevaluable < self.patience
        return self.reach.least is not None and self.reach.least < self.sizes(self.found.point)

    def sizes(self, point: Point) -> Sizes:
        return tuple(abs(point[n]) for n in self.integers if isinstance(point.get(n), int))

    def rank(self, point: Point) -> tuple[Sizes, int]:
        return self.sizes(point), sum(map(complexity, point.values()))

    def worthwhile(self, point: Point, limit: Limit = "impossible") -> bool:
        """Whether the sizes so far are affordable, and could lead to a smaller counterexample."""
        self.meter.spend(8)
        sizes = self.sizes(point)
        smaller = not self.found or sizes < self.sizes(self.found.point)
        return smaller and self.reach.allows(sizes, limit)

    def too_large(self, point: Point, limit: Limit = "impossible") -> None:
        self.reach.mark(self.sizes(point), limit)

    def fits(self, domain: Value, point: Point) -> bool:
        """Whether an element of the domain has few enough entries to be tried."""
        entries = 1
        while getattr(domain, "op", "") in ("simplex", "functions"):
            entries *= len(domain.parts[0]) if isinstance(domain.parts[0], frozenset) else 1
            domain = domain.parts[-1]
        if entries > self.allowance // 100:
            self.too_large(point)
        return entries <= self.allowance // 100

    # Evaluation. These may raise Undefined and FAILURES, and the point may hold unknowns

    def within(self, work: Callable[[], Value], point: Point) -> tuple[Value, Truth]:
        self.meter.spend(8)
        self.meter.allow(self.allowance)
        return self.evaluator.session(work, point)

    def evaluate(self, term: Term, point: Point) -> tuple[Value, Truth]:
        """The value and the condition for being defined, remembered by the variables used."""
        if term not in self._names:
            self._names[term] = sorted(name for name, _ in term.free)
        values = (term, *(point[name] for name in self._names[term]))
        self.meter.spend(8)
        # Until one instance has been tested, a costly one is better than none.
        self.meter.allow(self.allowance * (1 if self.counts.met_hypotheses else 4))
        if (result := self._remembered.get(values)) is None:
            if len(self._remembered) > _REMEMBERED:
                self._remembered.clear()
            result = self.evaluator.symbolic(term, point)
            if len(values) <= len(self.steps):
                self._remembered[values] = result
        return result

    def contains(self, domain: Value, value: Value, point: Point) -> bool:
        """A doubt counts as no: such a value is no instance of the statement."""
        if isinstance(value, Formula) and value.domain is domain and value.inside:
            return True
        try:
            inside = self.within(lambda: self.evaluator.contains(domain, value), point)
            return bool(self.evaluator.settled(*inside))
        except (Undefined, *FAILURES):
            return False

    # Trying a point, one variable at a time. These raise nothing, and record what they see

    def domain(self, step: Step, point: Point) -> Value | None:
        domain = self._value(step.domain, point)
        if domain is None or self.fits(domain, point):
            return domain
        self._count(point, "undecided", f"{step.name} has too many entries")
        return None

    def meets(self, hypotheses: list[Term], point: Point) -> bool:
        start = self.meter.work
        last = next(reversed(list(point.values())), None)
        # Nothing can be tested without a function that meets its hypotheses, so z3 tries harder
        # for the first one, and the stage is not charged for finding it.
        first = isinstance(last, Formula) and not self.functions
        holds: Value = True
        with self.evaluator.models.patient(4 if first else 1):
            for hypothesis in hypotheses:
                if not (holds := self._value(hypothesis, point)):
                    break
        if holds is False:
            self._count(point, "outside")
        if isinstance(last, Formula):
            self.work_on_functions += self.meter.work - start
            if holds:
                self.functions[last] = None
                self.until += self.work_on_functions if first else 0
        return bool(holds)

    def conclude(self, point: Point) -> bool:
        """Evaluate the conclusion where the hypotheses hold. Whether it is refuted there."""
        if (known := self._seen.get(tuple(point.values()))) is not None:
            return known == "refuted"
        holds = self._value(self.clause.conclusion, point)
        self.reach.reached(self.sizes(point))
        if holds:
            self._count(point, "holds")
            self._keep_witness(point)
        elif holds is not None:
            self._refute(point)
        return self.is_refuted(point)

    def refutes(self, values: Point) -> bool:
        """Try a whole point."""
        point: dict[str, Value] = {}
        for step in self.steps:
            domain = self.domain(step, point)
            if domain is None or step.name not in values:
                break
            value = trimmed(values[step.name], domain)
            if not self.contains(domain, value, point):
                return False
            point = {**point, step.name: value}
            if not self.meets(step.hypotheses, point):
                break
        else:
            return self.conclude(point)
        return self.is_refuted(point)

    def is_refuted(self, point: Point) -> bool:
        return self._seen.get(tuple(point.values())) == "refuted"

    def _value(self, term: Term, point: Point) -> Value | None:
        if self._seen.get(tuple(point.values())) in ("undecided", "refuted"):
            return None
        start = self.meter.work
        try:
            value = self.evaluator.settled(*self.evaluate(term, point))
            slow = self.meter.work - start > self.allowance // 12
            if slow and not set(self._names[term]).isdisjoint(self.integers):
                self.too_large(point, "slow")
            return value
        except Undefined:
            self._refute(point)
        except FAILURES as error:
            if not isinstance(error, Undecided):
                self.too_large(point, "impossible" if isinstance(error, TooCostly) else "slow")
            self.counts.unevaluable += not isinstance(error, Undecided | TooCostly)
            self._count(point, "undecided", str(error))
        return None

    def _count(self, point: Point, kind: str, doubt: str = "") -> None:
        values = tuple(point.values())
        self.meter.spend(15 + 2 * sum(1 for value in values for _ in leaves(value)))
        if values not in self._seen:
            self._seen[values] = kind
            self.counts.instances += 1
            self.counts.met_hypotheses += kind in ("holds", "refuted")
            self.counts.undecided += kind == "undecided"
            self.counts.doubt = self.counts.doubt or doubt

    def _refute(self, point: Point) -> None:
        if self.found and self.rank(point) >= self.rank(self.found.point):
            return self._count(point, "refuted")
        instance = self._confirmed(point, ("false", "undefined"))
        if instance is None:
            return self._count(point, "undecided", "the kernel could not confirm a candidate")
        self.found = Found(point, instance, self.stage)
        self._count(point, "refuted")

    def _confirmed(self, point: Point, kinds: tuple[str, ...]) -> dict[str, Any] | None:
        self.meter.spend(300 + 100 * sum(1 for value in point.values() for _ in leaves(value)))
        with suppress(Rejected, *FAILURES):
            values = {name: written(value) for name, value in point.items()}
            instance = {"clause": self.number, "values": values}
            outcome = check_instance(self.statement, instance)
            if outcome.kind == "outside" and len(point) < len(self.steps):
                # The kernel looks at a domain only when its variable has a value. Any will do.
                step = self.steps[len(point)]
                values[step.name] = {"function": {}, "set": "set()"}.get(step.sort.kind, "0")
                outcome = check_instance(self.statement, instance)
            if outcome.kind in kinds:
                return instance
        return None

    def _keep_witness(self, point: Point) -> None:
        flaws, kept = degeneracy(point), self._witnesses
        if len(kept) < _WITNESSES_KEPT or flaws <= kept[-1][0][0]:
            kept.append(((flaws, 8 * sum(self.sizes(point)) + self.rank(point)[1]), point))
            kept.sort(key=lambda entry: entry[0])
            del kept[_WITNESSES_KEPT:]

    def witness(self) -> dict[str, Any] | None:
        confirmed = (self._confirmed(point, ("holds",)) for _, point in self._witnesses)
        return next(filter(None, confirmed), None)
