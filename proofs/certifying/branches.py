"""Refutes formulas branch by branch, adding the lemmas that each branch turns out to lack."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from proofs.certifying import lemmas, nonlinear, projections
from proofs.certifying.instances import Instances, Way, cheapest
from proofs.certifying.lemmas import Witness
from proofs.certifying.linear import Linear, as_term, farkas, value_at
from proofs.certifying.model import Model
from proofs.certifying.rounding import integer_forms
from proofs.certifying.shapes import parts
from proofs.kernel.algebra import fingerprint
from proofs.kernel.comparisons import SIGNS, signed
from proofs.kernel.errors import Rejected
from proofs.kernel.propositions import Clauses
from proofs.kernel.rules import Theorem
from proofs.language.errors import SortError
from proofs.language.sorts import BOOL, INT
from proofs.language.symbolic import NE, terms_of
from proofs.language.terms import Term, make, number, variable
from proofs.language.work import METER
from solvers.sat import Search

_CONNECTIVES = ("true", "and", "or", "implies", "ite")
_INSTANCES, _SET_PAIRS = 16, 3  # in one round
_COSTS = (0, 1, 2, 3, 5, 8, 13, 21, 34)  # that an instance may have, in turn
_FAIR = 4  # every so many rounds, the cheapest kind of lemma does not keep the others waiting
_ROUNDING = 6  # so many splits of integers in a row, and then the other lemmas have a turn


class Needed(NamedTuple):
    """What a refutation uses. It is propositional in these."""

    formulas: list[int]  # by position
    lemmas: list[Theorem]
    witnesses: list[Witness]  # in the order in which they were made


class _Branch(NamedTuple):
    comparisons: list[Term]
    leaves: dict[str, Term]  # by their names in polynomials
    model: Model


def refuted(formulas: Sequence[Term]) -> Needed | None:
    """None if some branch stays open. Raises Exhausted at the limit of the meter."""
    branches = _Branches()
    for position, formula in enumerate(formulas):
        branches.state(formula, position)
    while (labels := branches.search.refutation(branches.conflict)) is None:
        if not branches.refined():
            return None
    made = [label() if callable(label) else label for label in labels]
    kinds: Any = (int, Theorem, Witness)
    return Needed(*([x for x in made if isinstance(x, kind)] for kind in kinds))


def _general(model: Model) -> list[Term]:
    return [atom for atom, truth in model.truths.items() if atom.op == ("all" if truth else "any")]


class _Branches:
    def __init__(self) -> None:
        self.search, self.encoded, self.linear = Search(METER.spend), Clauses(), Linear()
        self.atoms: dict[int, Term] = {}
        self.stated: set[Any] = set()
        self.defined: set[Term] = set()
        self.witnessed: set[Term] = set()
        self.cuts: set[Term] = set()
        self.ages: dict[Term, int] = {}  # how many instances led to each term
        self.rounds = self.cuts_in_a_row = 0
        self.products_helped = True

    def state(self, formula: Term, label: Any, age: int = 0) -> bool:
        """Whether it is new."""
        if formula in self.stated:
            return False
        self.stated.add(formula)
        known = len(self.encoded.numbers)
        literal = self.encoded.literal(formula)
        for atom, n in itertools.islice(self.encoded.numbers.items(), known, None):
            METER.spend(40)
            if atom.op in _CONNECTIVES or (atom.op == "eq" and atom.args[0].sort == BOOL):
                continue
            self.atoms[n] = atom
            for part in parts(atom):
                self.ages.setdefault(part, age)
            if atom.op in SIGNS and atom.args[0].sort.is_number:
                self.linear.comparisons |= {n: atom, -n: make("not", atom)}
        for clause in self.encoded.clauses:
            self.search.add(clause)
        self.encoded.clauses.clear()
        self.search.add([literal], label)
        return True

    def lemma(self, make_lemma: Callable[..., Theorem], *arguments: Any, age: int = 0) -> bool:
        if (make_lemma, *arguments) in self.stated:
            return False
        self.stated.add((make_lemma, *arguments))
        with suppress(Rejected, SortError):
            theorem = make_lemma(*arguments)
            return self.state(theorem.conclusion, theorem, age)
        return False

    def conflict(self, trail: Sequence[int]) -> tuple[list[int], Any] | None:
        if (found := self.linear.conflict(trail)) is None:
            return None
        multipliers = [(self.linear.comparisons[literal], c) for literal, c in found]
        return [-literal for literal, _ in found], partial(farkas, multipliers)

    def refined(self) -> bool:
        """Add lemmas that the open branch lacks, the cheapest kind first."""
        trail = [literal for literal in self.search.trail if abs(literal) in self.atoms]
        truths = {self.atoms[abs(literal)]: literal > 0 for literal in trail}
        terms = list(dict.fromkeys(part for atom in truths for part in parts(atom)))
        METER.spend(5 * len(terms))
        if self._define(terms) | self._witness(truths):
            return True
        leaves = {fingerprint(term): term for term in terms if term.sort.is_number}
        comparisons = [self.linear.comparisons[x] for x in trail if x in self.linear.comparisons]
        products = {m for each in comparisons for m in terms_of(signed(each)[0]) if len(m) > 1}
        monomials = [*((name,) for name in leaves), *sorted(products)]
        model = Model(truths, terms, point := self.linear.point(monomials))
        if model.clashes():
            self.linear.scatter()
            model = Model(truths, terms, point := self.linear.point(monomials))
        if self._mend(branch := _Branch(comparisons, leaves, model)):
            return True
        self.rounds, self.cuts_in_a_row = self.rounds + 1, 0
        is_fair = self.rounds % _FAIR == 0
        projecting = any(map(projections.is_pure, _general(model)))
        if not projecting and self._instantiate(model, _COSTS[:1]) and not is_fair:
            return True
        is_curved = any(point[m] != math.prod(point[atom,] for atom in m) for m in products)
        if is_curved and (is_fair or projecting or self.products_helped):
            branch = self._multiply(branch)
            is_curved = False
        if projecting and (self.search.has_news or self._project(branch.model)):
            return True
        if not self.products_helped or not self.search.has_news:
            self._generalise(branch.model, is_fair)
        if is_curved and not self.search.has_news:
            self._generalise((branch := self._multiply(branch)).model, is_fair)
        return self.search.has_news or self._round(branch)

    def _multiply(self, branch: _Branch) -> _Branch:
        """Refute the branch by its products, or else go on with a point that respects them."""
        found, model = nonlinear.examined(branch.comparisons, branch.leaves), branch.model
        self.products_helped = sum(self.state(each.conclusion, each) for each in found.lemmas) > 0
        if found.point is not None:
            point = {m: value for m, value in model.point.items() if len(m) == 1} | found.point
            self._mend(branch := branch._replace(model=Model(model.truths, model.terms, point)))
        return branch

    def _project(self, model: Model) -> bool:
        values = ((atom, projections.projected(atom, model)) for atom in reversed(_general(model)))
        return any(value and self._take(Way(0, ((atom, value),))) for atom, value in values)

    def _generalise(self, model: Model, is_fair: bool) -> None:
        new = (pair for pair in model.possible_clashes() if self.lemma(lemmas.congruence, *pair))
        has_pairs = bool([*itertools.islice(new, _SET_PAIRS)])
        self._instantiate(model, _COSTS[:3] if has_pairs else _COSTS[3 * is_fair :])

    def _define(self, terms: Sequence[Term]) -> bool:
        for term in terms:
            if term not in self.defined:
                self.defined.add(term)
                if theorem := lemmas.definition(term):
                    self.state(theorem.conclusion, theorem, self.ages.get(term, 0))
        return self.search.has_news

    def _witness(self, truths: dict[Term, bool]) -> bool:
        for atom, truth in truths.items():
            if atom.op == ("any" if truth else "all") and atom not in self.witnessed:
                self.witnessed.add(atom)
                witness = Witness(atom, variable(f"w#s{len(self.witnessed)}", atom.args[1].data))
                self.state(witness.formula, witness, self.ages[atom])
        return self.search.has_news

    def _mend(self, branch: _Branch) -> bool:
        """Whether the model broke a law of equality or of the integers."""
        for each in branch.comparisons:
            value, signs = signed(each)
            if signs == NE and not value_at(value, branch.model.point):
                self.lemma(lemmas.trichotomy, each.args[0])
        for atom, path in branch.model.broken_chains():
            self.lemma(lemmas.chain, atom, tuple(path))
        for pair in () if self.search.has_news else branch.model.clashes():
            self.lemma(lemmas.congruence, *pair)
        return self.search.has_news or (self.cuts_in_a_row < _ROUNDING and self._round(branch))

    def _round(self, branch: _Branch) -> bool:
        """Split between two integers, at a form of integers that lies there."""
        point, leaves = branch.model.point, branch.leaves
        if all(point[name,].q == 1 for name, leaf in leaves.items() if leaf.sort == INT) and all(
            value.q == 1 for monomial, value in point.items() if len(monomial) > 1
        ):
            return False
        values = [signed(each)[0] for each in branch.comparisons]
        met = set(self.linear.tight()) - self.cuts
        tight = [signed(each)[0] for each in branch.comparisons if each in met]
        for form in integer_forms(values, tight, leaves):
            if (value := value_at(form, point)).q != 1:
                below = make("le", as_term(form, leaves), number(int(value.floor())))
                if self.state(make("or", below, make("not", below)), None):
                    self.cuts |= {below, make("not", below)}
                    self.cuts_in_a_row += 1
                    return True
        return False

    def _instantiate(self, model: Model, costs: Sequence[int]) -> bool:
        """Add the cheapest new instances, if some cost at most one of these."""
        general, finder = _general(model), Instances(model, self.ages)
        for cost in costs:
            ways = cheapest(way for each in general for way in finder.of(each, cost))
            if [*itertools.islice(filter(self._take, ways), _INSTANCES)]:
                return True
        return False

    def _take(self, way: Way) -> bool:
        added = False
        for quantified, value in way.instances:
            age = 1 + max(self.ages.get(part, 0) for part in (quantified, *parts(value)))
            added |= self.lemma(lemmas.instance, quantified, value, age=age)
        return added
