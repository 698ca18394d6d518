"""Formulas of real arithmetic in the floating-point forms that the optimisers take."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial

from proofs.language import symbolic as sym
from proofs.language.errors import Unknown
from proofs.language.symbolic import Atom, Compare, Junction, Number, Quantified, Truth
from proofs.search.landmarks import approximately
from solvers.candidates import AllOf, AnyOf, Condition, Inequality

_NEVER = AnyOf(())
_GAP = 1e-9
_SMOOTH: dict[str, Callable[..., float]] = {
    "inv": lambda x: 1 / x,
    "radical": lambda x, n: math.pow(x, 1 / n),
    **{kind: getattr(math, kind) for kind in sym.TRANSCENDENTAL},
    "floor": math.floor,
    "max": max,
}


def as_float(value: Number) -> float:
    if (close := approximately(value)) is None:
        raise Unknown("a constant has no enclosure")
    return int(close.p) / int(close.q)


def _split(monomial: tuple[Atom, ...], coefficient: sym.Rational) -> tuple[float, list[Atom]]:
    """The constant factor of a product, and its other factors."""
    if len(monomial) == 1 and monomial[0].unknowns:
        return float(coefficient), [monomial[0]]
    constants = (as_float(sym.lift(atom)) for atom in monomial if not atom.unknowns)
    return as_float(coefficient) * math.prod(constants), [a for a in monomial if a.unknowns]


class Linearised:
    """The piecewise-linear cases of a formula. A case that is not linear counts as false.

    A `max` or an `ite` gets a column of its own, which is tied to its value only from the side
    on which an error would help to satisfy the formula. So a convex constraint needs no branch.
    """

    def __init__(self, formula: Truth, unknowns: Sequence[Atom]) -> None:
        self.columns = {atom: column for column, atom in enumerate(unknowns)}
        self.whole = True  # no case was dropped
        self.work = 0
        self._ties: dict[tuple[Atom, bool], Condition] = {}
        self.condition = self._formula(formula)
        self.possible = self.condition is not _NEVER

    def _formula(self, formula: Truth) -> Condition:
        if isinstance(formula, bool):
            return AllOf(()) if formula else _NEVER
        if isinstance(formula, Junction):
            return _joined(formula.is_and, [self._formula(part) for part in formula.parts])
        if isinstance(formula, Quantified):
            self.whole = False
            return _NEVER
        poly, signs = formula.poly, formula.signs
        if signs in (sym.EQ, sym.NE):
            sides = [self._negative(poly, sign, signs == sym.NE) for sign in (1, -1)]
            return _joined(signs == sym.EQ, sides)
        return self._negative(poly, 1 if signs & sym.LT else -1, not signs & sym.EQ)

    def _negative(
        self, value: Number, sign: int, strict: bool = False, less: Atom | None = None
    ) -> Condition:
        """That `sign * (value - less)` is at most zero. The caller ties `less`."""
        coefficients: dict[Atom, float] = {}
        limit, terms = 0.0, sym.terms_of(value)
        self.work += 15 + 6 * len(terms)
        for monomial in sorted(terms):
            factor, atoms = _split(monomial, terms[monomial])
            if not atoms:
                limit -= sign * factor
            elif len(atoms) == 1 and atoms[0].kind in ("real", "max", "ite"):
                coefficients[atoms[0]] = coefficients.get(atoms[0], 0.0) + sign * factor
            else:
                self.whole = False
                return _NEVER
        ties = [self._tie(atom, c > 0) for atom, c in coefficients.items() if atom.args]
        if less is not None:
            coefficients[less] = -sign
        scale = max(map(abs, coefficients.values()), default=0.0) or 1.0
        row = {self.columns[atom]: c / scale for atom, c in coefficients.items()}
        return _joined(True, [Inequality(row, limit / scale, strict), *ties])

    def _tie(self, atom: Atom, at_least: bool) -> Condition:
        """That the column of an operation is at least its value, or else at most."""
        if (atom, at_least) not in self._ties:
            self.columns.setdefault(atom, len(self.columns))
            beyond = partial(self._negative, sign=1 if at_least else -1, less=atom)
            if atom.kind == "max":
                tie = _joined(at_least, [beyond(arg) for arg in atom.args])
            else:
                test, then, otherwise = atom.args
                taken = _joined(True, [self._formula(test), beyond(then)])
                other = _joined(True, [self._formula(sym.negate(test)), beyond(otherwise)])
                tie = _joined(False, [taken, other])
            self._ties[atom, at_least] = tie
        return self._ties[atom, at_least]


def _joined(is_and: bool, parts: list[Condition]) -> Condition:
    kept = [part for part in parts if part is not _NEVER]
    if (is_and and len(kept) < len(parts)) or not (is_and or kept):
        return _NEVER
    return kept[0] if len(kept) == 1 else AllOf(kept) if is_and else AnyOf(kept)


Values = list[float]


class Penalty:
    """A function of the unknowns that is zero where a formula holds, and positive elsewhere."""

    def __init__(self, formula: Truth, unknowns: Sequence[Atom]) -> None:
        self.work = 5  # of one call
        self._slots = {atom: slot for slot, atom in enumerate(unknowns)}
        self._operations: list[Callable[[Values], float]] = []
        self._total = self._formula(formula)

    def __call__(self, point: Values) -> float:
        values = list(point)
        for operation in self._operations:
            try:
                values.append(operation(values))
            except (ArithmeticError, ValueError):  # harmless in a case that is not taken
                values.append(math.nan)
        return self._total(values)

    def _formula(self, formula: Truth) -> Callable[[Values], float]:
        if isinstance(formula, bool):
            return lambda values: 0.0 if formula else math.inf
        if isinstance(formula, Junction):
            parts = [self._formula(part) for part in formula.parts]
            if formula.is_and:
                return lambda values: sum(part(values) for part in parts)
            return lambda values: min(part(values) for part in parts)
        if not isinstance(formula, Compare):
            raise Unknown("a quantifier has no floating-point value")
        number, signs = self._number(formula.poly), formula.signs

        def distance(values: Values) -> float:
            x = number(values)
            if not math.isfinite(x):
                return math.inf
            inward = -abs(x) if signs == sym.EQ else abs(x) if signs == sym.NE else x
            inward = -x if signs in (sym.LT, sym.LE) else inward
            return max(0.0, (-_GAP if signs & sym.EQ else _GAP) - inward)

        return distance

    def _number(self, value: Number) -> Callable[[Values], float]:
        terms = sym.terms_of(value)
        split = [_split(monomial, terms[monomial]) for monomial in sorted(terms)]
        products = [(factor, [self._slot(atom) for atom in atoms]) for factor, atoms in split]
        self.work += 1 + sum(2 + len(slots) for _, slots in products) // 10

        def number(values: Values) -> float:
            total = 0.0
            for product, slots in products:
                for slot in slots:
                    product *= values[slot]
                total += product
            return total

        return number

    def _slot(self, atom: Atom) -> int:
        if atom not in self._slots:
            self._operations.append(self._operation(atom))
            self._slots[atom] = len(self._slots)
        return self._slots[atom]

    def _operation(self, atom: Atom) -> Callable[[Values], float]:
        if atom.kind == "ite":
            test, (then, otherwise) = self._formula(atom.args[0]), map(self._number, atom.args[1:])
            return lambda values: otherwise(values) if test(values) else then(values)
        if atom.kind not in _SMOOTH:
            raise Unknown("an extremum over an infinite domain has no floating-point value")
        function, args = _SMOOTH[atom.kind], [self._number(arg) for arg in atom.args]
        return lambda values: function(*[arg(values) for arg in args])
