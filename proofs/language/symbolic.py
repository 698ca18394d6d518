"""Values that depend on real unknowns: polynomials in atoms, and formulas about their signs.

The evaluator yields these when it meets an irrational number or a variable of an infinite domain.
A polynomial that is constant is always a plain rational, and a settled formula a plain bool.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from proofs.language import intervals

Rational: TypeAlias = "int | fmpq"
Number: TypeAlias = "int | fmpq | Poly"
Truth: TypeAlias = "bool | Compare | Junction | Quantified"
Monomial: TypeAlias = "tuple[Atom, ...]"

# A relation to zero is the set of signs that it allows.
LT, EQ, GT = 1, 2, 4
LE, NE, GE, ANY = LT | EQ, LT | GT, EQ | GT, LT | EQ | GT
_NO_ATOMS: frozenset[Atom] = frozenset()
# Each with a point at which it is rational, and its value there.
TRANSCENDENTAL = {"exp": (0, 1), "log": (1, 0), "erf": (0, 0), "sin": (0, 0), "cos": (0, 1)}


class Atom(str):
    """An unknown (kind `real` or `integer`), or an operation that is not polynomial.

    The operations and their `args` are `inv(x)`, `radical(x, n)`, `exp(x)`, `log(x)`, `erf(x)`,
    `sin(x)`, `cos(x)`, `pi()`, `floor(x)`, `max(x, ...)`, `ite(condition, x, y)`,
    `root(k, c0, c1, ...)`, and `sup(bound, y)`, the least value of the unknown y for which the
    formula `bound` holds. An operation is named by a digest of its arguments, so that certificates
    can refer to it.
    """

    kind: str
    args: tuple[Any, ...]
    unknowns: frozenset[Atom]


def unknown(name: str, kind: str = "real") -> Atom:
    atom = Atom(name)
    atom.kind, atom.args, atom.unknowns = kind, (), frozenset([atom])
    return atom


def operation(kind: str, *args: Any) -> Poly:
    # FLINT prints integers of any length, and Python does not.
    text = repr(tuple(fmpq(arg) if type(arg) is int else arg for arg in args))
    atom = Atom(f"{kind}#{hashlib.sha256(text.encode()).hexdigest()[:32]}")
    atom.kind, atom.args = kind, args
    atom.unknowns = unknowns_of(args[0]) - {args[1]} if kind == "sup" else unknowns_of(*args)
    return Poly({(atom,): 1})


def unknowns_of(*values: Any) -> frozenset[Atom]:
    return _NO_ATOMS.union(*[getattr(value, "unknowns", ()) for value in values])


class Poly:
    """A polynomial that is not constant. Treat `terms` as read-only."""

    # Most are short-lived, and `cached_property` would cost more than what it keeps.
    __slots__ = ("_atoms", "_hash", "_unknowns", "terms")

    def __init__(self, terms: Mapping[Monomial, Rational]) -> None:
        self.terms = terms
        self._atoms: frozenset[Atom] | None = None
        self._unknowns: frozenset[Atom] | None = None
        self._hash: int | None = None

    @property
    def atoms(self) -> frozenset[Atom]:
        if self._atoms is None:
            self._atoms = _NO_ATOMS.union(*self.terms)
        return self._atoms

    @property
    def unknowns(self) -> frozenset[Atom]:
        if self._unknowns is None:
            self._unknowns = _NO_ATOMS.union(*[atom.unknowns for atom in self.atoms])
        return self._unknowns

    def __hash__(self) -> int:
        if self._hash is None:
            terms = [(m, c.numerator, c.denominator) for m, c in self.terms.items()]
            self._hash = hash(frozenset(terms))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __repr__(self) -> str:
        return " + ".join("*".join([str(fmpq(self.terms[m])), *m]) for m in sorted(self.terms))

    def __add__(self, other: Number) -> Number:
        return total((self, other))

    def __mul__(self, other: Number) -> Number:
        if type(other) is int and other == 1:
            return self
        if not isinstance(other, Poly):
            return Poly({m: c * other for m, c in self.terms.items()}) if other else 0
        terms: dict[Monomial, Rational] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                monomial = tuple(sorted(left + right))
                terms[monomial] = terms.get(monomial, 0) + a * b
        return polynomial(terms)

    def __neg__(self) -> Number:
        return Poly({m: -c for m, c in self.terms.items()})

    def __sub__(self, other: Number) -> Number:
        return total((self, -other))

    def __rsub__(self, other: Number) -> Number:
        return total((-self, other))

    __radd__ = __add__
    __rmul__ = __mul__


def polynomial(terms: Mapping[Monomial, Rational]) -> Number:
    kept = dict(terms) if all(terms.values()) else {m: c for m, c in terms.items() if c}
    return Poly(kept) if any(kept) else kept.get((), 0)


def terms_of(value: Number) -> Mapping[Monomial, Rational]:
    return value.terms if isinstance(value, Poly) else {(): value} if value else {}


def lift(atom: Atom) -> Poly:
    return Poly({(atom,): 1})


def total(values: Iterable[Number]) -> Number:
    constant: Rational = 0
    terms: dict[Monomial, Rational] = {}
    for value in values:
        if not isinstance(value, Poly):
            constant += value
        elif not terms:
            terms.update(value.terms)
        else:
            for monomial, c in value.terms.items():
                terms[monomial] = terms[monomial] + c if monomial in terms else c
    if not terms:
        return constant
    if constant:
        terms[()] = terms.get((), 0) + constant
    return polynomial(terms)


class Compare(NamedTuple):
    """The sign of `poly` is one of `signs`."""

    poly: Poly
    signs: int

    @property
    def unknowns(self) -> frozenset[Atom]:
        return self.poly.unknowns


@dataclass(frozen=True)
class Junction:
    """All of the parts hold, or else at least one does."""

    is_and: bool
    parts: tuple[Truth, ...]

    @cached_property
    def unknowns(self) -> frozenset[Atom]:
        return unknowns_of(*self.parts)


@dataclass(frozen=True)
class Quantified:
    is_all: bool
    bound: tuple[Atom, ...]
    body: Truth

    @cached_property
    def unknowns(self) -> frozenset[Atom]:
        return unknowns_of(self.body) - set(self.bound)


Open = Compare | Junction | Quantified  # a formula that is not settled


def compare(value: Number, signs: int) -> Truth:
    if not isinstance(value, Poly):
        return bool(signs & (EQ if not value else GT if value > 0 else LT))
    sign = None if value.unknowns else intervals.sign(value)
    return Compare(value, signs) if sign is None else compare(sign, signs)


def junction(is_and: bool, parts: Iterable[Truth]) -> Truth:
    kept: dict[Truth, None] = {}
    for part in parts:
        if isinstance(part, bool):
            if part != is_and:
                return part
        elif isinstance(part, Junction) and part.is_and == is_and:
            kept.update(dict.fromkeys(part.parts))
        else:
            kept[part] = None
    return Junction(is_and, tuple(kept)) if len(kept) > 1 else next(iter(kept), is_and)


def both(*parts: Truth) -> Truth:
    return junction(True, parts)


def either(*parts: Truth) -> Truth:
    return junction(False, parts)


def quantified(is_all: bool, bound: Iterable[Atom], body: Truth) -> Truth:
    used = tuple(atom for atom in bound if atom in unknowns_of(body))
    return Quantified(is_all, used, body) if used else body


def negate(formula: Truth) -> Truth:
    if isinstance(formula, Compare):
        return Compare(formula.poly, ANY ^ formula.signs)
    if isinstance(formula, Junction):
        return Junction(not formula.is_and, tuple(map(negate, formula.parts)))
    if isinstance(formula, Quantified):
        return Quantified(not formula.is_all, formula.bound, negate(formula.body))
    return not formula


def choice(condition: Truth, then: Number, otherwise: Number) -> Number:
    if isinstance(condition, bool) or then == otherwise:
        return then if condition else otherwise
    return operation("ite", condition, then, otherwise)


def maximum(values: Iterable[Number], test: Callable[[Number, int], Truth] = compare) -> Number:
    """The largest of at least one value. `test` may know more signs than `compare` does."""
    kept: list[Number] = []
    for value in dict.fromkeys(values):
        rivals = []
        for other in kept:
            if test(gap := other - value, GE) is True:
                break
            if test(gap, LE) is not True:
                rivals.append(other)
        else:
            kept = [*rivals, value]
    return operation("max", *kept) if len(kept) > 1 else kept[0]


def apply(kind: str, value: Number, *more: int) -> Number:
    """`inv`, `radical`, `floor` or one of TRANSCENDENTAL, as a rational where it is one."""
    if isinstance(value, Poly):
        if (undone := _undone(kind, value)) is not None:
            return undone
        whole = intervals.floor(value) if kind == "floor" and not value.unknowns else None
        return operation(kind, value, *more) if whole is None else whole
    exact = fmpq(value)
    if kind == "floor":
        return int(exact.floor())
    if kind == "inv" and exact:
        return 1 / exact
    if kind == "radical" and exact >= 0:
        root = fmpq(exact.p.root(*more), exact.q.root(*more))
        if root ** more[0] == exact:
            return root
    point, there = TRANSCENDENTAL.get(kind, (None, 0))
    return there if point is not None and exact == point else operation(kind, value, *more)


def _undone(kind: str, value: Poly) -> Number | None:
    """log(exp(a)) and exp(log(a)) for a constant a, which no interval could show to equal a."""
    (atom, *_), inverse = value.atoms, {"exp": "log", "log": "exp"}.get(kind)
    if atom.kind != inverse or value.unknowns or value != lift(atom):
        return None
    return atom.args[0] if kind == "log" or compare(atom.args[0], GT) is True else None


def characterisation(atom: Atom) -> Truth:
    """What is known of an operation in the language of polynomials. It is true at every point."""
    y, args = lift(atom), atom.args
    match atom.kind:
        case "inv":
            return either(compare(args[0], EQ), compare(args[0] * y - 1, EQ))
        case "radical":
            power = Poly({(atom,) * args[1]: 1})
            solves = both(Compare(y, GE), _unsettled(power - args[0], EQ))
            return either(compare(args[0], LT), solves)
        case "root":
            low, high = intervals.isolate(args)
            value = polynomial({(atom,) * degree: c for degree, c in enumerate(args[1:])})
            return both(_unsettled(value, EQ), _unsettled(y - low, GE), _unsettled(y - high, LE))
        case "floor":
            return both(compare(args[0] - y, GE), compare(args[0] - y - 1, LT))
        case "max":
            reached = either(*(_unsettled(y - arg, LE) for arg in args))
            return both(*(_unsettled(y - arg, GE) for arg in args), reached)
        case "ite":
            then = both(args[0], _unsettled(y - args[1], EQ))
            return either(then, both(negate(args[0]), _unsettled(y - args[2], EQ)))
        case "sup":
            bound, level = args
            least = quantified(True, [level], either(negate(bound), compare(lift(level) - y, GE)))
            infinite = either(
                quantified(True, [level], bound), quantified(True, [level], negate(bound))
            )
            return either(infinite, both(Rewriter({level: y}).formula(bound), least))
        case kind if (
            kind in (*TRANSCENDENTAL, "pi")
            and not atom.unknowns
            and (limits := intervals.bounds(y))
        ):
            return both(_unsettled(y - limits[0], GE), _unsettled(y - limits[1], LE))
        case "exp":
            return Compare(y, GT)
        case "sin" | "cos":
            return both(_unsettled(y + 1, GE), _unsettled(y - 1, LE))
    return True


def _unsettled(value: Number, signs: int) -> Truth:
    """A comparison that is kept as a fact even where intervals could decide it."""
    return Compare(value, signs) if isinstance(value, Poly) else compare(value, signs)


class Rewriter:
    """Replaces atoms by values, and settles each comparison that `test` can decide."""

    def __init__(
        self, values: Mapping[Atom, Number], test: Callable[[Number, int], Truth] = compare
    ) -> None:
        self.values, self.test = values, test
        self._done: dict[Atom, Number] = dict(values)

    def number(self, value: Number) -> Number:
        if not isinstance(value, Poly):
            return value
        changing = {atom for atom in value.atoms if atom.args or atom in self.values}
        if not changing:
            return value
        products = [polynomial({m: c for m, c in value.terms.items() if changing.isdisjoint(m)})]
        for monomial, coefficient in value.terms.items():
            if changing.isdisjoint(monomial):
                continue
            kept = tuple([atom for atom in monomial if atom not in changing])
            product: Number = Poly({kept: coefficient}) if kept else coefficient
            for atom in monomial:
                if atom in changing:
                    if atom not in self._done:
                        self._done[atom] = self._atom(atom)
                    product = self._done[atom] * product
            products.append(product)
        return total(products)

    def _atom(self, atom: Atom) -> Number:
        args = atom.args
        if not args or atom.kind == "root":
            return lift(atom)
        if atom.kind == "ite":
            return choice(self.formula(args[0]), self.number(args[1]), self.number(args[2]))
        if atom.kind == "max":
            return maximum(map(self.number, args), self.test)
        if atom.kind == "sup":
            return operation("sup", self._under([args[1]]).formula(args[0]), args[1])
        return apply(atom.kind, self.number(args[0]), *args[1:])

    def _under(self, bound: Iterable[Atom]) -> Rewriter:
        hidden = set(bound)
        # What is known of a free unknown says nothing of a bound one with the same name.
        values = {a: v for a, v in self.values.items() if hidden.isdisjoint(a.unknowns)}
        if not hidden.isdisjoint(unknowns_of(*values.values())):
            raise ValueError("a substitution would capture a bound unknown")

        def test(value: Number, signs: int) -> Truth:
            return (self.test if hidden.isdisjoint(unknowns_of(value)) else compare)(value, signs)

        return Rewriter(values, test)

    def formula(self, formula: Truth) -> Truth:
        if isinstance(formula, Compare):
            return self.test(self.number(formula.poly), formula.signs)
        if isinstance(formula, Junction):
            return junction(formula.is_and, map(self.formula, formula.parts))
        if isinstance(formula, Quantified):
            body = self._under(formula.bound).formula(formula.body)
            return quantified(formula.is_all, formula.bound, body)
        return formula
