"""The steps of a proof as an author lays them out. They are parsed here, and proved later."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from proofs.authoring.facts import Assumed, Axiom, Citation, Fact, Hypothesis, StepFact, as_fact
from proofs.authoring.places import Place, caller
from proofs.kernel import axioms
from proofs.kernel.errors import Rejected
from proofs.language.errors import InputError
from proofs.language.parser import Scope, parameters, parse
from proofs.language.sorts import BOOL, INT, Sort
from proofs.language.terms import (
    Definition,
    Term,
    abstract,
    beta,
    instantiate,
    make,
    name_of,
    substitute,
    variable,
)
from proofs.tactics.core.goal import Tactic
from proofs.tactics.decide.proving import decide

_RELATIONS = ("eq", "le", "lt", "ge", "gt")


@dataclass(frozen=True)
class Step:
    """`shown` keeps the abbreviations that `formula` has written out."""

    label: str
    kind: str
    shown: Term
    formula: Term
    why: str
    place: Place
    tactic: Tactic | None = None
    block: Proof | None = None
    name: str = ""
    scope: Scope | None = None

    @property
    def method(self) -> str:
        if self.block and self.block.measure:
            return f"induction on {self.block.measure[0]}"
        return self.tactic.method if self.tactic else ""

    @property
    def _facts(self) -> list[Fact | Definition]:
        return [as_fact(fact) for fact in self.tactic.references] if self.tactic else []

    @property
    def steps(self) -> list[str]:
        labels = (
            label for fact in self._facts if isinstance(fact, StepFact) for label in fact.labels
        )
        return list(dict.fromkeys(labels))

    @property
    def is_local(self) -> bool:
        """Whether it uses a fact that holds only under the hypotheses in scope."""
        return any(isinstance(fact, StepFact | Hypothesis | Assumed) for fact in self._facts)

    @property
    def claims(self) -> list[str]:
        return list(dict.fromkeys(fact.id for fact in self._facts if isinstance(fact, Citation)))


class Proof:
    """A proof, or a block within one. The variables and hypotheses of its goal are in scope."""

    def __init__(self, shown: Term, parent: Proof | None, label: str, scope: Scope) -> None:
        self.label = label
        self.steps: list[Step] = []
        self.measure: tuple[str, Term] | None = None
        self._names: dict[str, Term | Definition] = dict(scope)
        self._abbreviations: dict[Term, Term] = dict(parent._abbreviations) if parent else {}
        self._spaces: dict[Term, Term] = dict(parent._spaces) if parent else {}
        self._visible: set[str] = set(parent._visible) if parent else set()
        self._inductions: set[str] = set(parent._inductions) if parent else set()
        self._root = parent is None
        self._own: list[str] = []
        self._previous: tuple[Term, tuple[str, ...]] | None = None
        self._open = True
        self._definedness: Step | None = None
        while shown.op in ("all", "implies"):
            if shown.op == "all":
                self._own.append(shown.args[1].hint)
            shown = self._fix(shown) if shown.op == "all" else shown.args[1]
        self._goal = shown

    @classmethod
    def of(cls, statement: Term, definitions: Scope, write: Callable[[Proof], object]) -> Proof:
        proof = cls(statement, None, "", definitions)
        write(proof)
        proof._close()
        return proof

    # What an author writes

    def have(self, statement: str, by: Tactic | None = None, why: str = "") -> StepFact:
        """A step. In it, `...` stands for the right side of the step before."""
        continued = self._previous[1] if self._previous and "..." in statement else ()
        step = self._add("have", self._read(statement), why, by or decide())
        if step.shown.op in _RELATIONS:
            self._previous = step.shown.args[1], (*continued, step.label)
        return StepFact((*continued, step.label))

    def obtain(self, existence: str, by: Tactic | None = None, why: str = "") -> StepFact:
        """Prove `any(... for x in D)`. From here on, x is such an element."""
        shown = self._read(existence)
        if shown.op != "any":
            raise InputError("`obtain` needs a statement of the form any(...)")
        step = self._add("obtain", shown, why, by or decide(), name=shown.args[1].hint)
        self._fix(shown)
        return StepFact((step.label,))

    def let(self, signature: str, body: str, why: str = "") -> None:
        """Abbreviate a term, as in `let("c", "len(C)")` or `let("u(i: int)", "...")`."""
        name, variables = parameters(signature)
        scope = self._names | {name_of(var): var for var in variables}
        value = parse(body, scope, spaces=self._spaces)
        function = value
        for var in reversed(variables):
            function = abstract(var, function)
        left = short = self._name(name, function.sort)
        for var in variables:
            left = make("apply", left, var)
        self._add("let", make("eq", left, value), why, None, name=name)
        self._abbreviations[short] = self._written_out(function)

    @contextmanager
    def prove(self, statement: str, why: str = "") -> Iterator[Proof]:
        """A step with a proof of its own. After the block, the block is a fact."""
        yield from self._block("prove", self._read(statement), why)

    @contextmanager
    def case(self, condition: str, why: str = "") -> Iterator[Proof]:
        """Prove the current goal under a condition. The conclusion uses all cases by itself."""
        yield from self._block("case", make("implies", self._read(condition), self._goal), why)

    def induction(self, name: str, measure: str = "") -> Hypothesis:
        """Assume the goal at all values of `name` whose measure is smaller, and not negative.

        The measure is the variable itself, or the size of a set, unless another is given.
        Variables that are bound after this one may take any values in the hypothesis.
        """
        if name not in self._own or self.measure or self.steps:
            raise InputError(
                f"induction comes first in its block, on one of: {', '.join(self._own)}"
            )
        var = self._names[name]
        assert isinstance(var, Term)
        size = self._read(measure or (name if var.sort.is_number else f"len({name})"), INT)
        self.measure = name, abstract(var, self._written_out(size))
        self._inductions.add(self.label)
        return Hypothesis(self.label)

    def given(self, statement: str) -> Assumed:
        """A hypothesis in scope, as a fact, so that `at` can choose an instance of it."""
        return Assumed(self._written_out(self._read(statement)))

    def claim(self, id: str) -> Citation:
        """Another claim as a fact, so that `at` can choose an instance of it."""
        return Citation(id)

    def axiom(self, name: str, **values: str) -> Axiom:
        """An axiom of the kernel, with a term for each of its variables."""
        try:
            wanted = [variable_name for variable_name, _ in axioms.variables(name)]
        except Rejected as error:
            raise InputError(str(error)) from None
        if set(wanted) != set(values):
            raise InputError(f"the axiom {name} needs terms for {', '.join(wanted)}")
        return Axiom(name).at(**values)

    def conclude(self, by: Tactic | None = None, why: str = "") -> None:
        """The last step, which proves the goal. If it is left out, it uses the step before."""
        tactic = by or decide(*self._last())
        cases = tuple(StepFact((step.label,)) for step in self.steps if step.kind == "case")
        tactic = Tactic(tactic.method, tactic.prove, (*tactic.facts, *cases), tactic.then)
        self._add("conclude", self._goal, why, tactic)
        self._open = False

    def defined(self, by: Tactic, why: str = "") -> None:
        """How to show that the statement is defined. Earlier steps serve for its conclusion."""
        if not self._root:
            raise InputError("`defined` belongs to the whole proof, and not to a block")
        self._definedness = self._step("defined", "defined", self._goal, why, by)

    def at(self, **values: str) -> StepFact:
        """A finished block as a fact, with the given terms for some of its variables."""
        return StepFact((self.label,)).at(**values)

    # What the rest of the program reads

    def walk(self) -> Iterator[Step]:
        for step in self.steps:
            yield step
            yield from step.block.walk() if step.block else ()
        yield from [self._definedness] if self._definedness else ()

    def claims(self) -> list[str]:
        return list(dict.fromkeys(id for step in self.walk() for id in step.claims))

    def _name(self, name: str, sort: Sort) -> Term:
        if isinstance(self._names.get(name), Term):
            raise InputError(f"{name} is in scope already: give this variable another name")
        var = self._names[name] = variable(name, sort)
        return var

    def _fix(self, quantified: Term) -> Term:
        domain, binder = quantified.args
        var = self._name(binder.hint, binder.data)
        self._spaces[var] = domain
        return instantiate(binder, var)

    def _read(self, text: str, sort: Sort = BOOL) -> Term:
        before = {"...": self._previous[0]} if self._previous else {}
        return parse(text, self._names | before, sort, self._spaces)

    def _written_out(self, term: Term) -> Term:
        return beta(substitute(term, self._abbreviations))

    def _last(self) -> list[StepFact]:
        proved = [step.label for step in self.steps if step.kind != "let"]
        chained = self._previous and proved and self._previous[1][-1] == proved[-1]
        return [StepFact(self._previous[1] if self._previous and chained else tuple(proved[-1:]))]

    def _next_label(self) -> str:
        if not self._open:
            raise InputError("this block is closed, or waits for a block within it to end")
        return f"{self.label}.{len(self.steps) + 1}".lstrip(".")

    def _add(self, kind: str, shown: Term, why: str, tactic: Tactic | None, **more: Any) -> Step:
        step = self._step(self._next_label(), kind, shown, why, tactic, **more)
        self.steps.append(step)
        self._visible.add(step.label)
        return step

    def _step(
        self, label: str, kind: str, shown: Term, why: str, tactic: Tactic | None, **more: Any
    ) -> Step:
        if tactic is not None and not isinstance(tactic, Tactic):
            raise InputError(f"`by` needs a tactic such as auto(...), not {tactic!r}")
        scope = {
            name: self._abbreviations.get(value, value) if isinstance(value, Term) else value
            for name, value in self._names.items()
        }
        formula = self._written_out(shown)
        step = Step(label, kind, shown, formula, why, caller(), tactic, scope=scope, **more)
        inductions = {f.label for f in step._facts if isinstance(f, Hypothesis)} - self._inductions
        if hidden := (set(step.steps) - self._visible) | inductions:
            raise InputError(f"step {min(hidden)} lies in another block, or is not finished")
        return step

    def _block(self, kind: str, shown: Term, why: str) -> Iterator[Proof]:
        block = Proof(shown, self, self._next_label(), self._names)
        self._add(kind, shown, why, None, block=block)
        self._open = False
        yield block
        block._close()
        self._open = True

    def _close(self) -> None:
        if self._open:
            self.conclude()
