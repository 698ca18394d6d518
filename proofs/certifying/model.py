"""What a branch of the search says of terms. Where it contradicts itself, a lemma is missing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from flint import fmpq

from proofs.certifying.linear import value_at
from proofs.certifying.shapes import is_opaque, shape, unknowns
from proofs.kernel.algebra import fingerprint
from proofs.kernel.comparisons import SIGNS, polynomial
from proofs.language.domains import spelled_out
from proofs.language.sorts import BOOL, Sort
from proofs.language.symbolic import EQ, GT, LT
from proofs.language.terms import Term, beta, make
from proofs.language.work import METER

_WORK = 6  # of evaluating one term


class Model:
    """A value is a rational, a truth value, or the term that stands for a class of equal ones.

    It is None where the branch does not say.
    """

    def __init__(
        self, truths: Mapping[Term, bool], terms: Sequence[Term], point: Mapping[Any, fmpq]
    ) -> None:
        self.truths, self.terms, self.point = truths, terms, dict(point)
        self._present = set(terms)
        self._values: dict[Term, Any] = dict(truths)
        self._links: dict[Term, list[tuple[Term, Term]]] = defaultdict(list)
        self.elements: dict[Sort, dict[Term, None]] = defaultdict(dict)
        for atom, truth in truths.items():
            if atom.op == "eq" and truth and _is_abstract(atom.args[0]):
                self._links[atom.args[0]].append((atom.args[1], atom))
                self._links[atom.args[1]].append((atom.args[0], atom))
            elif atom.op == "in" and atom.args[1].sort.kind == "set":
                self.elements[atom.args[1].sort][atom.args[0]] = None
        self.by_shape: dict[Hashable, list[Term]] = defaultdict(list)
        self._table: dict[Hashable, Term] = {}
        self._clashes: list[tuple[Term, Term]] = []
        for term in filter(is_opaque, terms):
            self.by_shape[shape(term).key].append(term)
            if (key := self._signature(term)) is not None:
                first = self._table.setdefault(key, term)
                self._clashes += [(first, term)] * (self.value(first) != self.value(term))

    def value(self, term: Term) -> Any:
        if term not in self._values:
            METER.spend(_WORK)
            evaluate = self._number if term.sort.is_number else self._other
            self._values[term] = self._truth(term) if term.sort == BOOL else evaluate(term)
        return self._values[term]

    def key(self, term: Term) -> Hashable:
        value = self.value(term)
        return (value.p, value.q) if isinstance(value, fmpq) else value

    def _signature(self, term: Term) -> Hashable:
        keys = [self.key(parameter) for parameter in shape(term).parameters]
        return None if None in keys else (shape(term).key, *keys)

    def _looked_up(self, term: Term) -> Any:
        twin = self._table.get(self._signature(term)) if is_opaque(term) else None
        return None if twin is None or twin == term else self.value(twin)

    def _number(self, term: Term) -> fmpq | None:
        for leaf in unknowns(term):
            if leaf not in self._present:
                if (value := self._new_number(leaf)) is None:
                    return None
                self.point[fingerprint(leaf),] = value
        return value_at(polynomial(term), self.point)

    def _new_number(self, leaf: Term) -> Any:
        if leaf.op == "ite":
            test = self.value(leaf.args[0])
            return None if test is None else self.value(leaf.args[1 if test else 2])
        if leaf.op not in ("abs", "larger", "smaller"):
            return self._looked_up(leaf)
        values = [self.value(arg) for arg in leaf.args]
        if any(value is None for value in values):
            return None
        return abs(*values) if leaf.op == "abs" else (max if leaf.op == "larger" else min)(values)

    def _other(self, term: Term) -> Term:
        twin = None if term in self._present else self._looked_up(term)
        for member in self._reached(term):
            self._values[member] = twin or term
        return twin or term

    def _reached(self, start: Term) -> dict[Term, list[Term]]:
        """The terms that equal this one, each with the equations that lead to it."""
        paths, queue = {start: list[Term]()}, [start]
        for term in queue:
            for other, link in self._links.get(term, ()):
                if other not in paths:
                    paths[other] = [*paths[term], link]
                    queue.append(other)
        return paths

    def _truth(self, formula: Term) -> bool | None:
        op, args = formula.op, formula.args
        if op in ("true", "false"):
            return op == "true"
        if op in ("not", "ne"):
            return _negated(self.value(args[0] if op == "not" else make("eq", *args)))
        if op in ("and", "or", "implies"):
            found = [self.value(arg) for arg in args]
            found[0] = _negated(found[0]) if op == "implies" else found[0]
            decisive = op != "and"
            return decisive if decisive in found else None if None in found else not decisive
        if op == "ite":
            test = self.value(args[0])
            return None if test is None else self.value(args[1 if test else 2])
        if op in SIGNS and args[0].sort.is_number:
            gap = self.value(make("sub", *args))
            return None if gap is None else bool(SIGNS[op] & (GT if gap > 0 else LT if gap else EQ))
        if op == "eq":
            left, right = map(self.value, args)
            if left is None or right is None:
                return None
            return left == right or (None if args[0].sort.kind == "set" else False)
        if op == "in" and (meaning := spelled_out(formula)) is not None:
            return self.value(beta(meaning))  # type: ignore[no-any-return]
        return self._looked_up(formula)  # type: ignore[no-any-return]

    # What is amiss

    def clashes(self) -> list[tuple[Term, Term]]:
        """Terms of one shape whose parameters are equal, though they are not."""
        return self._clashes

    def broken_chains(self) -> Iterator[tuple[Term, list[Term]]]:
        """A false equation, with true ones that lead from one of its sides to the other."""
        for atom, truth in self.truths.items():
            is_denied = atom.op == "eq" and not truth and _is_abstract(atom.args[0])
            if is_denied and atom.args[1] in (paths := self._reached(atom.args[0])):
                yield atom, paths[atom.args[1]]

    def possible_clashes(self) -> Iterator[tuple[Term, Term]]:
        """As `clashes`, where sets count as equal unless an element tells them apart."""
        for terms in self.by_shape.values():
            kinds = {parameter.sort.kind for parameter in shape(terms[0]).parameters}
            for i, left in enumerate(terms if kinds & {"set", "bool"} else ()):
                for right in terms[:i]:
                    pairs = zip(shape(left).parameters, shape(right).parameters, strict=True)
                    if self.key(left) != self.key(right) and all(self._alike(*p) for p in pairs):
                        yield right, left

    def _alike(self, left: Term, right: Term) -> bool:
        METER.spend(_WORK)
        if left.sort.kind != "set":
            return self.key(left) == self.key(right) or None in (self.key(left), self.key(right))
        return self.truths.get(make("eq", left, right), True) and all(
            {self.value(make("in", x, left)), self.value(make("in", x, right))} != {True, False}
            for x in self.elements[left.sort]
        )


def _is_abstract(term: Term) -> bool:
    return not term.sort.is_number and term.sort != BOOL


def _negated(truth: bool | None) -> bool | None:
    return None if truth is None else not truth
