"""Refutes formulas branch by branch, adding the lemmas that each branch turns out to lack."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from flint import fmpq

from proofs.certifying import lemmas, nonlinear
from proofs.certifying.instances import Instances
from proofs.certifying.lemmas import Witness
from proofs.certifying.linear import Linear, as_term, farkas, value_at
from proofs.certifying.model import Model
from proofs.certifying.shapes import parts
from proofs.kernel.algebra import fingerprint
from proofs.kernel.comparisons import SIGNS, signed
from proofs.kernel.errors import Rejected
from proofs.kernel.propositions import Clauses
from proofs.kernel.rules import Theorem
from proofs.language.errors import SortError
from proofs.language.sorts import BOOL, INT
from proofs.language.symbolic import NE, Monomial, Poly, polynomial, terms_of
from proofs.language.terms import Term, make, number, variable
from proofs.language.work import METER
from solvers.sat import Search

_CONNECTIVES = ("true", "and", "or", "implies", "ite")
_INSTANCES, _SET_PAIRS = 16, 3  # in one round
_GUESSING = 4  # every so many rounds, values are tried that no term suggests
_ROUNDING = 6  # so many cuts in a row, and then the other lemmas have a turn


class Needed(NamedTuple):
    """What a refutation uses. It is propositional in these."""

    formulas: list[int]  # by position
    lemmas: list[Theorem]
    witnesses: list[Witness]  # in the order in which they were made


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


class _Branches:
    def __init__(self) -> None:
        self.search, self.encoded, self.linear = Search(METER.spend), Clauses(), Linear()
        self.atoms: dict[int, Term] = {}
        self.stated: set[Any] = set()
        self.ages: dict[Term, int] = {}
        self.leaves: dict[str, Term] = {}
        self.witnesses = self.rounds = self.cuts = self.age = 0

    def state(self, formula: Term, label: Any) -> bool:
        """Whether it is new."""
        if formula in self.stated:
            return False
        self.stated.add(formula)
        known = len(self.encoded.numbers)
        literal = self.encoded.literal(formula)
        for atom, n in itertools.islice(self.encoded.numbers.items(), known, None):
            METER.spend(20)
            if atom.op in _CONNECTIVES or (atom.op == "eq" and atom.args[0].sort == BOOL):
                continue
            self.atoms[n] = atom
            self.ages.update({part: self.age for part in parts(atom) if part not in self.ages})
            if atom.op in SIGNS and atom.args[0].sort.is_number:
                self.linear.comparisons |= {n: atom, -n: make("not", atom)}
        for clause in self.encoded.clauses:
            self.search.add(clause)
        self.encoded.clauses.clear()
        self.search.add([literal], label)
        return True

    def lemma(self, make_lemma: Callable[..., Theorem | None], *arguments: Any) -> bool:
        if (make_lemma, *arguments) in self.stated:
            return False
        self.stated.add((make_lemma, *arguments))
        with suppress(Rejected, SortError):
            if theorem := make_lemma(*arguments):
                return self.state(theorem.conclusion, theorem)
        return False

    def split(self, formula: Term) -> bool:
        return self.state(make("or", formula, make("not", formula)), None)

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
        if self._defined(truths, terms):
            return True
        leaves = {fingerprint(term): term for term in terms if term.sort.is_number}
        comparisons = [self.linear.comparisons[x] for x in trail if x in self.linear.comparisons]
        active = {m for each in comparisons for m in terms_of(signed(each)[0])}
        point = self.linear.point((name,) for name in leaves)  # type: ignore[misc]
        point = {m: value for m, value in point.items() if len(m) == 1 or m in active}
        model = Model(truths, terms, point)
        if self._mended(model, comparisons, leaves):
            return True
        self.rounds += 1
        ways = self._ways(model, self.rounds % _GUESSING == 0)
        is_linear = all(v == math.prod(point[a,] for a in m) for m, v in point.items())
        if not is_linear and not (ways and ways[0].cost == 0 and self.rounds % _GUESSING):
            found = nonlinear.examined(comparisons, leaves)
            if any([self.state(each.conclusion, each) for each in found.lemmas]):
                return True
            if found.point is not None:
                point = {m: value for m, value in point.items() if len(m) == 1}
                model = Model(truths, terms, {**point, **found.point})
                if self._mended(model, comparisons, leaves):
                    return True
                ways = self._ways(model, self.rounds % _GUESSING == 0)
        pairs = (pair for pair in model.possible_clashes() if self.lemma(lemmas.congruence, *pair))
        added = self._instantiated(model, ways) | bool([*itertools.islice(pairs, _SET_PAIRS)])
        self.cuts = 0
        return (
            added
            or self._instantiated(model, self._ways(model, True))
            or self._rounded(model, comparisons, leaves)
        )

    def _defined(self, truths: dict[Term, bool], terms: Sequence[Term]) -> bool:
        added = False
        for term in terms:
            self.age = self.ages.get(term, 0)
            added |= self.lemma(lemmas.definition, term)
            is_promised = term.op == ("any" if truths.get(term) else "all") and term in truths
            if is_promised and (Witness, term) not in self.stated:
                self.stated.add((Witness, term))
                self.witnesses += 1
                witness = Witness(term, variable(f"w#s{self.witnesses}", term.args[1].data))
                self.age += bool(self.age)
                added |= self.state(witness.formula, witness)
        self.age = 0
        return added

    def _mended(self, model: Model, comparisons: Sequence[Term], leaves: dict[str, Term]) -> bool:
        """Whether the model broke a law of equality or of the integers."""
        added = False
        for each in comparisons:
            value, signs = signed(each)
            if signs == NE and not value_at(value, model.point):
                added |= self.lemma(lemmas.trichotomy, each.args[0])
        for atom, path in model.broken_chains():
            added |= self.lemma(lemmas.chain, atom, tuple(path))
        if added or any([self.lemma(lemmas.congruence, *pair) for pair in model.clashes()]):
            return True
        return self.cuts < _ROUNDING and self._rounded(model, comparisons, leaves)

    def _rounded(self, model: Model, comparisons: Sequence[Term], leaves: dict[str, Term]) -> bool:
        """Split between two integers, at a form of integers that lies there."""
        for form in _integer_forms(comparisons, leaves):
            if (value := value_at(form, model.point)).q != 1:
                below = make("le", as_term(form, leaves), number(int(value.floor())))
                if self.split(below):
                    self.cuts += 1
                    return True
        return False

    def _ways(self, model: Model, guessing: bool) -> list[Any]:
        general = [a for a, truth in model.truths.items() if a.op == ("all" if truth else "any")]
        if not general:
            return []
        finder = Instances(model, self.ages)
        ways = (way for formula in general for way in finder.of(formula, guessing))
        return sorted(ways, key=lambda way: way.cost)

    def _instantiated(self, model: Model, ways: Sequence[Any]) -> bool:
        count, limit = 0, math.inf
        for way in ways:
            if count >= _INSTANCES or way.cost > limit:
                break
            added = False
            for quantified, value in way.instances:
                ages = [self.ages.get(part, 0) for part in (quantified, *parts(value))]
                self.age = max(ages) + 1
                added |= self.lemma(lemmas.instance, quantified, value)
            if added:
                count, limit = count + 1, min(limit, way.cost + 2)
        self.age = 0
        return bool(count)


def _integer_forms(comparisons: Sequence[Term], leaves: dict[str, Term]) -> Iterator[Any]:
    """The integer part of each comparison, in lowest terms, and then each integer unknown."""

    def is_integer(monomial: Monomial) -> bool:
        return bool(monomial) and all(leaves[atom].sort == INT for atom in monomial)

    for each in comparisons:
        terms = {m: fmpq(c) for m, c in terms_of(signed(each)[0]).items() if is_integer(m)}
        if len(terms) > 1:
            top, bottom = zip(*((int(c.p), int(c.q)) for c in terms.values()), strict=True)
            unit = fmpq(math.lcm(*bottom), math.gcd(*top))
            if unit != 1:
                yield polynomial({m: c * unit for m, c in terms.items()})
    yield from (Poly({(name,): 1}) for name, leaf in leaves.items() if leaf.sort == INT)  # type: ignore[dict-item]
