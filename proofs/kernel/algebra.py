"""Polynomial identities, and the linearity of finite sums.

The logic gives x/0 the value 0, so that 1/(x*y) is (1/x)*(1/y) without a side condition. Nothing
here cancels x/x. No claim can depend on the convention, since each is also proved to be defined.
"""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from proofs.kernel.errors import Rejected
from proofs.language.terms import ONE, ZERO, Term, make, number, rebuild, remembered, shift

Monomial = frozenset[tuple[Term, int]]  # atoms with their exponents
Polynomial = dict[Monomial, Fraction]

MAX_EXPONENT = 64
MAX_PRODUCTS = 200_000
_RING = ("number", "add", "sub", "neg", "mul", "div")
_LOGIC = ("eq", "ne", "lt", "le", "gt", "ge", "ite", "larger", "smaller", "abs")


def exponent(term: Term) -> int | None:
    """The exponent of a power that is small enough to multiply out."""
    if term.op != "pow" or term.args[1].op != "number":
        return None
    value = term.args[1].data
    return int(value) if value.denominator == 1 and abs(value) <= MAX_EXPONENT else None


def is_arithmetic(term: Term) -> bool:
    return term.op in _RING or exponent(term) is not None


@remembered
def normal_form(term: Term) -> Term:
    """An equal term in which sums, reciprocals and the arguments of functions are multiplied out.

    The arithmetic around them keeps its shape, since a product says more to z3 than its expansion.
    """
    if term.op == "sum" or (exponent(term) or 0) < 0:
        return multiplied_out(term)
    if term.op == "div":
        reciprocal = expression(_reciprocal(term.args[1]))
        return (
            reciprocal
            if term.args[0] == ONE
            else make("mul", normal_form(term.args[0]), reciprocal)
        )
    if is_arithmetic(term) or term.op in _LOGIC:
        return rebuild(term, map(normal_form, term.args))
    return _with_normal_arguments(term)


@remembered
def multiplied_out(term: Term) -> Term:
    return expression(polynomial(term))


@remembered
def _with_normal_arguments(term: Term) -> Term:
    return rebuild(
        term, [multiplied_out(a) if a.sort.is_number else normal_form(a) for a in term.args]
    )


def _constant(value: Fraction | int) -> Polynomial:
    return {frozenset(): Fraction(value)} if value else {}


def _atom(term: Term) -> Polynomial:
    return {frozenset([(term, 1)]): Fraction(1)}


def _add(parts: Iterable[Polynomial]) -> Polynomial:
    total: Polynomial = {}
    for part in parts:
        for monomial, coefficient in part.items():
            total[monomial] = total.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > MAX_PRODUCTS:
        raise Rejected("a polynomial is too large to multiply out")

    def merged(first: Monomial, second: Monomial) -> Monomial:
        powers = Counter(dict(first)) + Counter(dict(second))
        # An atom that is a choice is 1 or 0, and so equals its own square.
        return frozenset((atom, 1 if atom.op == "ite" else n) for atom, n in powers.items())

    return _add({merged(m, n): a * b} for m, a in left.items() for n, b in right.items())


def _product(parts: Iterable[Polynomial]) -> Polynomial:
    return reduce(_times, parts, _constant(1))


def _minus(left: Polynomial, right: Polynomial) -> Polynomial:
    return _add([left, _times(_constant(-1), right)])


def polynomial(term: Term) -> Polynomial:
    """A number as a polynomial in atoms, which are the subterms that are not arithmetic."""
    args, power = term.args, exponent(term)
    if power is not None:
        return _product([polynomial(args[0]) if power >= 0 else _reciprocal(args[0])] * abs(power))
    match term.op:
        case "number":
            return _constant(term.data)
        case "add":
            return _add(map(polynomial, args))
        case "sub" | "neg":
            return _minus(polynomial(args[0]) if args[1:] else {}, polynomial(args[-1]))
        case "mul":
            return _product(map(polynomial, args))
        case "div":
            return _times(polynomial(args[0]), _reciprocal(args[1]))
        case "ite":
            then, otherwise = map(polynomial, args[1:])
            return _add([otherwise, _times(_indicator(args[0]), _minus(then, otherwise))])
        case "sum":
            return _sum(normal_form(args[0]), args[1])
    atom = _with_normal_arguments(term)
    return polynomial(atom) if is_arithmetic(atom) else _atom(atom)


def _indicator(condition: Term) -> Polynomial:
    if condition.op == "not":
        return _minus(_constant(1), _indicator(condition.args[0]))
    if condition.op == "and":
        return _product(map(_indicator, condition.args))
    return _atom(make("ite", normal_form(condition), ONE, ZERO))


def _reciprocal(term: Term) -> Polynomial:
    if term.op == "mul":
        return _product(map(_reciprocal, term.args))
    if term.op == "div":
        return _times(_reciprocal(term.args[0]), polynomial(term.args[1]))
    if (power := exponent(term)) is not None and power > 0:
        return _product([_reciprocal(term.args[0])] * power)
    value = polynomial(term)
    if len(value) != 1:
        return _atom(make("div", ONE, expression(value)))
    ((monomial, coefficient),) = value.items()
    factors = [_atom(make("div", ONE, atom)) for atom, n in monomial for _ in range(n)]
    return _product([_constant(1 / coefficient), *factors])


def _varies(term: Term, depth: int = 0) -> bool:
    """Whether a term mentions the variable of the binder that is `depth` levels further out."""
    return any(index == depth for index, _ in term.loose)


def _sum(domain: Term, summand: Term) -> Polynomial:
    """Linearity: each monomial gets a sum of its own, and its constant factors move out of it."""
    parts = []
    for monomial, coefficient in polynomial(summand.args[0]).items():
        inside = frozenset(pair for pair in monomial if _varies(pair[0]))
        outside = frozenset((shift(atom, -1), n) for atom, n in monomial - inside)
        body = make(
            "lambda", expression({inside: Fraction(1)}), data=summand.data, hint=summand.hint
        )
        total = make("sum", domain, body) if inside else make("len", domain)
        parts.append(_times({outside: coefficient}, _atom(total)))
    return _add(parts)


@lru_cache(maxsize=1 << 16)
def fingerprint(term: Term, depth: int | None = None) -> str:
    """Equal terms get equal digests. With a depth, only the parts that vary count."""
    if depth is not None and not _varies(term, depth):
        return ""
    inner = None if depth is None else depth + (term.op == "lambda")
    data = (term.data.name, fingerprint(term.data.value)) if term.op == "call" else term.data
    text = repr((term.op, data, [fingerprint(arg, inner) for arg in term.args]))
    return hashlib.sha256(text.encode()).hexdigest()


def _order(atom: Term) -> tuple[str, str]:
    # Ordering by shape first keeps a summand the same when one of its constants is replaced.
    return fingerprint(atom, 0), fingerprint(atom)


def _joined(op: str, parts: Sequence[Term], empty: Term) -> Term:
    if len(parts) <= 1:
        return parts[0] if parts else empty
    half = len(parts) // 2
    return make(op, _joined(op, parts[:half], empty), _joined(op, parts[half:], empty))


def expression(value: Polynomial) -> Term:
    """A polynomial as a term, the same for equal polynomials."""
    products = []
    for monomial in sorted(value, key=lambda m: sorted((_order(atom), n) for atom, n in m)):
        atoms = sorted((atom for atom, n in monomial for _ in range(n)), key=_order)
        factors = [number(value[monomial])] * (value[monomial] != 1)
        product = _joined("mul", factors + [atom for atom in atoms if atom.op != "ite"], ONE)
        for atom in atoms:
            product = make("ite", atom.args[0], product, ZERO) if atom.op == "ite" else product
        products.append(product)
    groups = [[p for p in products if _varies(p) == varying] for varying in (True, False)]
    return _joined("add", [_joined("add", group, ZERO) for group in groups if group], ZERO)


def leaves(term: Term) -> list[Term]:
    """The outermost subterms that are not arithmetic."""
    if not is_arithmetic(term):
        return [term]
    return list(dict.fromkeys(leaf for arg in term.args for leaf in leaves(arg)))


def denominators_if_equal(left: Term, right: Term) -> list[Term] | None:
    """Every divisor in two terms, if they are the same rational function of their leaves."""
    difference = make("sub", left, right)
    atoms = leaves(difference)
    ring = fmpq_mpoly_ctx.get(("x", len(atoms) + 1))
    one, divisors = ring.constant(1), list[Term]()

    def fraction(term: Term) -> tuple[Any, Any]:
        if term.op == "number":
            return one * fmpq(term.data.numerator, term.data.denominator), one
        if not is_arithmetic(term):
            return ring.gen(atoms.index(term)), one
        (a, b), (c, d) = fraction(term.args[0]), fraction(term.args[1] if term.args[1:] else ZERO)
        power = exponent(term) or 0
        if term.op == "div" or power < 0:
            divisors.append(term.args[term.op == "div"])
        match term.op:
            case "add" | "sub":
                a, b = a * d + (c if term.op == "add" else -c) * b, b * d
            case "mul" | "div":
                a, b = (a * c, b * d) if term.op == "mul" else (a * d, b * c)
            case "neg":
                a = -a
            case _:
                a, b = (a**power, b**power) if power >= 0 else (b**-power, a**-power)
        if b.is_zero():
            raise Rejected(f"a denominator in {term} is always zero")
        common = a.gcd(b)
        return a / common, b / common

    return divisors if fraction(difference)[0].is_zero() else None
