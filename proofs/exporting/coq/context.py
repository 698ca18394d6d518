"""A branch of a refutation, kept in step with a Coq proof."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from proofs.exporting.coq.nodes import (
    Node,
    Normaliser,
    NotCovered,
    Test,
    dual,
    substituted,
)
from proofs.exporting.coq.printing import text
from proofs.exporting.coq.scope import Scope, by_lra
from proofs.exporting.coq.transport import Transport, deny, parts_of, take_apart, witnesses
from proofs.kernel.refutation_facts import Branch
from proofs.language import symbolic as sym
from proofs.language.symbolic import Atom, Compare, Junction, Poly, Quantified, Truth


class Fact(NamedTuple):
    """A fact of the kernel, and the Coq hypothesis that says it.

    One disjunction may have no label. It says that the goal fails, and its node is the goal.
    """

    truth: Truth
    label: str
    node: Node


Prover = Callable[["Context"], None]  # closes the context, or raises NotCovered


def _conjuncts(goal: Node) -> list[Node]:
    return [part for arg in goal.args for part in _conjuncts(arg)] if goal.op == "and" else [goal]


def _facts_in(truth: Truth) -> tuple[Truth, ...]:
    return () if truth is True else parts_of(truth)


class Context:
    """`facts` are numbered as the kernel numbers them. A closed context has finished its goal."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.branch = scope, Branch()
        self.facts: list[Fact] = []
        self.spent: set[int | Atom] = set()  # the facts and atoms that a search is done with

    @property
    def closed(self) -> bool:
        return self.branch.closed

    @property
    def test(self) -> Test:
        """Settles a comparison by the facts so far, whatever is added later."""
        return self.branch.assuming(True).test

    def _within(self, scope: Scope) -> Context:
        other = copy(self)
        other.scope, other.branch = scope, self.branch.assuming(True)
        other.facts, other.spent = list(self.facts), set(self.spent)
        return other

    def finish(self, prover: Prover) -> None:
        if not self.closed:
            prover(self)
        if not self.closed:
            raise NotCovered("the certificate reaches no contradiction")

    def close(self, tactic: str) -> None:
        self.scope.say(f"exfalso; {tactic}")
        self.branch.add(False)

    def enter(self, goal: Node, truth: Truth) -> None:
        """Add the fact that the goal fails.

        `intros` and `split` do what they can of this, since Coq copies a whole formula for each
        variable that it takes from a hypothesis.
        """
        normal = Normaliser()
        if self.closed:
            return
        if isinstance(truth, Junction) and not truth.is_and:
            cases = {normal(dual(part)) for part in _conjuncts(goal)}
            if cases <= {False, *truth.parts}:
                self.facts.append(Fact(truth, "", goal))
                self.branch.add(truth)
                return
        if goal.op == "all" and isinstance(truth, Quantified) and not truth.is_all:
            unused = self.branch.unknowns.keys().isdisjoint(v.data[1] for v in goal.data)
            if unused and normal(dual(goal.args[0])) == truth.body:
                for atom in truth.bound:
                    self.branch.fresh(atom, atom.kind)
                named = {v.data[0]: self.scope.bind(v.data[1], v.data[0]) for v in goal.data}
                self.scope.say(f"intros {' '.join(v.data[0] for v in named.values())}")
                self.enter(substituted(goal.args[0], named), truth.body)
                return
        if goal.op == "implies":
            given, rest = normal(goal.args[0]), normal(dual(goal.args[1]))
            if _facts_in(given) + _facts_in(rest) == _facts_in(truth):
                self.scope.say(f"intro {(label := self.scope.script.fresh('F'))}")
                self.normalise(label, goal.args[0], given)
                self.enter(goal.args[1], rest)
                return
        self.normalise(*deny(self.scope, goal), truth)

    def state_goal(self) -> None:
        """Give a label to the fact that has none, for use where the goal is another."""
        for index, (truth, label, goal) in enumerate(self.facts):
            if not label:
                self.facts[index] = self._restated(*deny(self.scope, goal), truth, sym.compare)

    def add(self, truth: Truth, label: str, node: Node) -> None:
        """As `Branch.add`, for a hypothesis in the kernel's form."""
        if self.closed or truth is True:
            return
        if truth is False:
            self.close(f"exact {label}")
        elif isinstance(truth, Junction) and truth.is_and:
            labels = take_apart(self.scope, label, node)
            for part in zip(truth.parts, labels, node.args, strict=True):
                self.add(*part)
        elif isinstance(truth, Quantified) and not truth.is_all:
            atoms = {old: self.branch.fresh(old, old.kind) for old in truth.bound}
            renamed = {old: sym.lift(new) for old, new in atoms.items() if old != new}
            body = sym.Rewriter(renamed).formula(truth.body) if renamed else truth.body
            self.normalise(*witnesses(self.scope, label, node, atoms.values()), body)
        else:
            self.facts.append(Fact(truth, label, node))
            self.branch.add(truth)
            if isinstance(truth, Compare):
                self.scope.learn(label, truth)
                if self.closed:
                    self.close(by_lra(self.scope.bounds(truth.poly)))

    def normalise(self, label: str, source: Node, truth: Truth, test: Test = sym.compare) -> None:
        """Add a fact that is the normal form of a hypothesis."""
        if self.closed or truth is True:
            return
        normal = Transport(source, test).normal
        if source.op != "and" or truth is False or normal(source) != truth:
            self.add(*self._restated(label, source, truth, test))
            return
        seen: set[Truth] = set()
        for inner, part in zip(take_apart(self.scope, label, source), source.args, strict=True):
            new = [fact for fact in _facts_in(normal(part)) if fact not in seen]
            seen.update(new)
            self.normalise(inner, part, sym.both(*new), test)

    def _restated(self, label: str, source: Node, truth: Truth, test: Test) -> Fact:
        goal = self.scope.formula(truth)
        if (stated := text(goal)) == text(source):
            return Fact(truth, label, goal)
        found = Fact(truth, self.scope.state(stated), goal)
        with self.scope.block() as inner:
            Transport(source, test).entail(inner, label, source, goal)
        return found

    def conclude(self, truth: Truth, hypotheses: Sequence[str]) -> None:
        """Add a fact that follows from hypotheses by linear arithmetic on their monomials."""
        if not self.closed and truth is not True:
            node = self.scope.formula(truth)
            self.add(truth, self.scope.state(text(node), by_lra(hypotheses)), node)

    def signed(self, value: Poly, signs: int) -> Fact:
        """A comparison that the known signs settle, as a hypothesis. It gets no number."""
        truth, scope = Compare(value, signs), self.scope
        for fact in self.facts:
            if fact.truth == truth:
                return fact
        grounds = scope.grounds(value) if self.branch.signs(value) & ~signs else scope.bounds(value)
        node = scope.formula(truth)
        return Fact(truth, scope.state(text(node), by_lra(grounds)), node)

    def exclude(self, case: Truth, prover: Prover) -> None:
        """Refute a comparison, and go on with its negation."""
        if self.closed:
            return
        if not isinstance(case, Compare):
            raise NotCovered("the certificate takes cases on a constant")
        self.state_goal()
        node, label = self.scope.formula(case), self.scope.script.fresh("F")
        refuted = self.scope.state(f"~ {text(node)}")
        with self.scope.block() as scope:
            scope.say(f"intro {label}")
            inner = self._within(scope)
            inner.add(case, label, node)
            inner.finish(prover)
        self.conclude(sym.negate(case), [refuted])

    def split(self, index: int, provers: Sequence[Prover]) -> None:
        """Refute each part of a disjunction."""
        truth, label, node = self.facts[index]
        assert isinstance(truth, Junction)
        self.spent.add(index)
        if label:
            cases = zip(truth.parts, take_apart(self.scope, label, node), node.args, strict=True)
            for case, prover in zip(cases, provers, strict=True):
                with self.scope.block() as scope:
                    inner = self._within(scope)
                    inner.add(*case)
                    inner.finish(prover)
        else:
            self.facts[index] = Fact(True, "I", node)
            self._split_goal(node, dict(zip(truth.parts, provers, strict=True)))
        self.branch.add(False)

    def _split_goal(self, goal: Node, provers: Mapping[Truth, Prover]) -> None:
        if goal.op == "and":
            pattern = "".join("(conj _ " for _ in goal.args[1:]) + "_" + ")" * len(goal.args[1:])
            self.scope.say(f"refine {pattern}")
            for part in goal.args:
                self._split_goal(part, provers)
            return
        with self.scope.block() as scope:
            inner, case = self._within(scope), Normaliser()(dual(goal))
            inner.enter(goal, case)
            if not inner.closed:
                inner.finish(provers[case])
