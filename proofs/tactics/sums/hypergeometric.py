"""Proposes antidifferences and recurrences for terms made of factorials and powers.

The calculation is formal: it ignores poles and negative arguments, which the proof must face.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from flint import fmpq

from proofs.fields import Field, power, product, quotient, total
from proofs.kernel import algebra
from proofs.language.sorts import INT
from proofs.language.terms import ONE, Term, make, number, substitute
from proofs.tactics.algebra.conditions import plus
from proofs.tactics.algebra.reductions import MAX_SHIFT, base_factors
from proofs.tactics.core.matching import simplified
from solvers import summation
from solvers.rational import Ratio, common_denominator

Core = Mapping[Term, int]  # factorials, binomials and powers, with their exponents
_CANDIDATES = 4


class Formal(Field):
    """A field in which each shifted factorial or power is a multiple of the unshifted one."""

    def __init__(self, term: Term, k: Term) -> None:
        super().__init__(term, spare=24 + 3 * len(algebra.leaves(term)))
        self.k, self.position = k, self.index(k)

    def leaf(self, term: Term) -> Ratio:
        if term.op == "binomial":
            n, k = term.args
            a, b, c = (self.of(make("factorial", x)) for x in (n, k, make("sub", n, k)))
            return a / (b * c)
        if term.op == "factorial":
            shift = int(algebra.polynomial(term.args[0]).get(frozenset(), 0))
            base = plus(term.args[0], -shift)
            if abs(shift) <= MAX_SHIFT and (base.op != "number" or shift >= 0):
                value = self.of(ONE) if base.op == "number" else super().leaf(make(term.op, base))
                for step in range(min(shift, 0) + 1, max(shift, 0) + 1):
                    value *= self.of(plus(base, step)) ** (1 if shift > 0 else -1)
                return value
        if term.op == "pow" and term.args[1].sort == INT:
            return self._power(simplified(term.args[0]), term.args[1])
        normal = algebra.normal_form(term)
        return super().leaf(term) if normal == term else self.of(normal)

    def _power(self, base: Term, exponent: Term) -> Ratio:
        if factors := base_factors(base):
            return self._power(factors[0], exponent) * self._power(factors[1], exponent)
        if base.op == "number" and base.data.denominator > 1:
            return self._power(number(1 / base.data), exponent) ** -1
        value = self.of(ONE)
        parts = algebra.polynomial(exponent) if base != ONE else {}
        if any(abs(count) > algebra.MAX_EXPONENT for count in parts.values()):
            return super().leaf(make("pow", base, simplified(exponent)))
        for monomial, count in parts.items():
            atom = make("pow", base, algebra.expression({monomial: Fraction(1)}))
            factor = super().leaf(atom) if monomial else self.of(base)
            value *= factor ** (int(count) % 2 if base == number(-1) else int(count))
        return value

    def varies(self, term: Term) -> bool:
        return self.k.data in term.free

    def is_rational(self, value: Ratio) -> bool:
        """Whether it is a rational function of k."""
        return not any(self.varies(self.atoms[i]) for i in value.variables() - {self.position})

    def step(self, term: Term, var: Term, by: int = 1) -> Ratio | None:
        """The factor by which a term grows with a variable, if that is rational in k."""
        ratio = self.of(substitute(term, {var: plus(var, by)})) / self.of(term)
        return ratio if self.is_rational(ratio) else None


def _as_term(core: Core) -> Term:
    above, below = (
        [power(a, n * sign) for a, n in core.items() if n * sign > 0] for sign in (1, -1)
    )
    return quotient(product(above), product(below))


def _cores(term: Term) -> list[Core]:
    """The products of factorials, binomials and powers in a term that is multiplied out."""
    args, n = term.args, algebra.exponent(term)
    if not algebra.is_arithmetic(term):
        return [{term: 1} if term.op in ("factorial", "binomial", "pow") else {}]
    if n is not None:
        found: list[Core] = [{}]
        for _ in range(abs(n)):
            found = _products(found, _cores(args[0]), 1 if n > 0 else -1)
        return found
    if term.op in ("mul", "div"):
        return _products(_cores(args[0]), _cores(args[1]), 1 if term.op == "mul" else -1)
    return _distinct([core for arg in args for core in _cores(arg)]) or [{}]


def _distinct(cores: Sequence[Core]) -> list[Core]:
    return list({frozenset(core.items()): core for core in cores}.values())


def _products(left: Sequence[Core], right: Sequence[Core], sign: int) -> list[Core]:
    pairs = itertools.product(left, right)
    return _distinct([{x: a.get(x, 0) + sign * b.get(x, 0) for x in {**a, **b}} for a, b in pairs])


def _neighbours(core: Core) -> Iterator[Core]:
    for atom, count in core.items():
        reach = [(0,) if atom.op == "pow" else (0, 1, -1)] * (len(atom.args) - 1) + [(0, -1, 1)]
        for shifts in itertools.product(*reach):
            moved = make(
                atom.op, *(plus(a, s) if s else a for a, s in zip(atom.args, shifts, strict=True))
            )
            yield from _products([core], [{atom: -count, moved: count}], 1) if moved != atom else ()


def _spellings(field: Formal, value: Ratio, cores: Sequence[Core]) -> list[Term]:
    """Ways to write a value as a rational function times a core, those with fewer poles first."""

    def poles(core: Core) -> tuple[int, int]:
        bottom = (value / field.of(_as_term(core))).bottom
        return int(bottom.degrees()[field.position]), int(bottom.total_degree())

    found = list(cores)
    for core in cores:
        while poles(best := min([core, *_neighbours(core)], key=poles)) < poles(core):
            found.append(core := best)
    ranked = sorted(_distinct(found), key=poles)
    chosen = _distinct([*ranked[: _CANDIDATES - 1], min(cores, key=poles)])
    return [product([field.term(value / field.of(t)), t]) for t in map(_as_term, chosen)]


def _similar_parts(field: Formal, term: Term) -> list[tuple[Ratio, list[Core]]] | None:
    """A term as a sum of hypergeometric terms of different kinds, each with its cores."""
    value = field.of(term)
    special = [i for i, atom in enumerate(field.atoms) if field.varies(atom) and atom != field.k]
    groups: dict[tuple[int, ...], dict[tuple[int, ...], fmpq]] = {}
    for powers, coefficient in value.top.terms():
        groups.setdefault(tuple(powers[i] for i in special), {})[powers] = coefficient
    parts = [Ratio(field.ring.from_dict(group), value.bottom) for group in groups.values()]
    cores = _cores(term)
    found = [(p, [c for c in cores if field.is_rational(p / field.of(_as_term(c)))]) for p in parts]
    return found if all(matching for _, matching in found) else None


def written_differences(term: Term, k: Term) -> list[Term]:
    """The G of a term that is written as G(k + 1) - G(k), whatever kind of function G is."""
    parts, found = algebra.polynomial(term), []
    for sign in (1, -1):
        guess = algebra.expression({m: -c for m, c in parts.items() if c * sign > 0})
        if algebra.polynomial(make("sub", substitute(guess, {k: plus(k, 1)}), guess)) == parts:
            found.append(guess)
    return found


def antidifferences(term: Term, k: Term) -> list[Term]:
    """Spellings of a G with G(k + 1) - G(k) == term. There are none if Gosper finds no G."""
    field = Formal(term, k)
    parts, spelled = _similar_parts(field, term), []
    for value, cores in parts or ():
        ratio = field.step(field.term(value), k)
        certificate = summation.gosper(ratio, field.position) if ratio else None
        if certificate is None:
            return []
        spelled.append(_spellings(field, certificate * value, cores))
    choices = itertools.islice(itertools.product(*spelled), _CANDIDATES)
    return [] if parts is None else list(map(total, choices))


def recurrence(term: Term, k: Term, n: Term, order: int) -> list[Term] | None:
    """Polynomials c, free of k, for which the sum of c[j] * term(n + j) telescopes in k."""
    field = Formal(term, k)
    if not field.of(term) or not (ratio := field.step(term, k)):
        return None
    multiples = [m for j in range(order + 1) if (m := field.step(term, n, j))]
    found = summation.telescoper(ratio, multiples, field.position) if multiples[order:] else None
    if found is None:
        return None
    scale = Ratio(common_denominator(found.weights))
    return [field.term(weight * scale) for weight in found.weights]


def poles(term: Term, k: Term) -> list[Term]:
    """The factors of the denominator of a term that do not depend on k."""
    field = Field(term)
    return [f for f in field.factors(field.of(term).bottom) if k.data not in f.free]
