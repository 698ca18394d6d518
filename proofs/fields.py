"""Terms as rational functions of their atoms, and back. Nothing here is a proof."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce

from flint import fmpq, fmpq_mpoly_ctx

from proofs.kernel import algebra
from proofs.kernel.errors import Rejected
from proofs.language.terms import ONE, ZERO, Term, make, number, subterms
from solvers.rational import Poly, Ratio, coefficients


def rational(value: fmpq) -> Term:
    return number(Fraction(int(value.p), int(value.q)))


def exact(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def product(factors: Iterable[Term]) -> Term:
    kept = [factor for factor in factors if factor != ONE]
    return reduce(lambda left, right: make("mul", left, right), kept) if kept else ONE


def total(terms: Iterable[Term]) -> Term:
    """A balanced sum, so that a long one does not exhaust the stack."""
    kept = [term for term in terms if term != ZERO]
    if len(kept) <= 1:
        return kept[0] if kept else ZERO
    return make("add", total(kept[: len(kept) // 2]), total(kept[len(kept) // 2 :]))


def power(base: Term, exponent: int) -> Term:
    return ONE if not exponent else base if exponent == 1 else make("pow", base, number(exponent))


def quotient(top: Term, bottom: Term) -> Term:
    return top if bottom == ONE else make("div", top, bottom)


class Field:
    """The rational functions of the atoms of some terms, with room for `spare` more atoms."""

    def __init__(self, *terms: Term, spare: int = 0) -> None:
        size = len({leaf for term in terms for leaf in algebra.leaves(term)}) + spare + 1
        self.ring = fmpq_mpoly_ctx.get(("x", size))
        self.atoms: list[Term] = []
        self._known: dict[Term, Ratio] = {}

    def index(self, atom: Term) -> int:
        if atom not in self.atoms:
            if len(self.atoms) == self.ring.nvars():
                raise Rejected("the terms have too many different parts")
            self.atoms.append(atom)
        return self.atoms.index(atom)

    def leaf(self, term: Term) -> Ratio:
        return Ratio(self.ring.gen(self.index(term)))

    def of(self, term: Term) -> Ratio:
        if term not in self._known:
            try:
                self._known[term] = self._convert(term)
            except ZeroDivisionError:
                raise Rejected(f"a denominator in {term} is always zero") from None
        return self._known[term]

    def _convert(self, term: Term) -> Ratio:
        if term.op == "number":
            return Ratio(self.ring.constant(exact(term.data)))
        if not algebra.is_arithmetic(term):
            return self.leaf(term)
        first, last = self.of(term.args[0]), self.of(term.args[-1])
        match term.op:
            case "add":
                return first + last
            case "sub":
                return first - last
            case "neg":
                return -first
            case "mul":
                return first * last
            case "div":
                return first / last
        return first ** (algebra.exponent(term) or 0)

    def expanded(self, poly: Poly) -> Term:
        return total(
            product([rational(c), *map(power, self.atoms, map(int, powers))])
            for powers, c in poly.terms()
        )

    def factors(self, poly: Poly) -> list[Term]:
        return [self.expanded(factor) for factor, _ in poly.factor()[1]]

    def term(self, value: Ratio) -> Term:
        """In factors, which shows where it has poles."""
        (a, top), (b, bottom) = value.top.factor(), value.bottom.factor()
        above, below = ([power(self.expanded(f), int(n)) for f, n in fs] for fs in (top, bottom))
        return quotient(product([rational(a / b), *above]), product(below))


def polynomial_atoms(term: Term) -> list[Term]:
    """The outermost parts of a term that are quotients, or are not arithmetic."""
    if term.op == "div" or not algebra.is_arithmetic(term):
        return [term]
    return list(dict.fromkeys(atom for arg in term.args for atom in polynomial_atoms(arg)))


class Polynomials(Field):
    """Terms in normal form as polynomials, in which a reciprocal is one more atom."""

    def __init__(self, *terms: Term) -> None:
        super().__init__(spare=len({atom for term in terms for atom in polynomial_atoms(term)}))

    def _convert(self, term: Term) -> Ratio:
        return self.leaf(term) if term.op == "div" else super()._convert(term)


def roots(term: Term, x: Term) -> Iterator[Term]:
    """The zeros of the factors of a term that are linear in x, in exp(x) or in log(x)."""
    field = Field(term, spare=3)
    inverses = {x: "", make("exp", x): "log", make("log", x): "exp"}
    for factor, _ in field.of(term).top.factor()[1]:
        for atom, inverse in inverses.items():
            if len(parts := coefficients(factor, field.index(atom))) == 2:
                root = field.term(Ratio(-parts[0], parts[1]))
                if x not in subterms(root):
                    yield make(inverse, root) if inverse else root
