"""Equations that express an atom through simpler ones, by the recurrences among the axioms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from flint import fmpz

from proofs.kernel import algebra, rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import evaluate
from proofs.language.sorts import INT
from proofs.language.terms import ONE, ZERO, Term, make, number
from proofs.tactics.algebra.conditions import from_only, glance, nonzero
from proofs.tactics.algebra.equations import law, transported
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.core.matching import difference, simplified

MAX_SHIFT = 24

# From an atom and the other atoms of the goal, an equation with that atom on its left.
Reduction = Callable[[Goal, Term, Sequence[Term]], Theorem | None]


def normal(goal: Goal, atom: Term, atoms: Sequence[Term]) -> Theorem | None:
    return rules.normalise(atom) if algebra.normal_form(atom) != atom else None


def _computed(goal: Goal, atom: Term, atoms: Sequence[Term]) -> Theorem | None:
    if not atom.free:
        with suppress(Undefined, Unknown, Rejected):
            if isinstance(value := evaluate(atom), int | Fraction):
                return rules.compute(make("eq", atom, number(value)))
    return None


def _counted(goal: Goal, atom: Term, atoms: Sequence[Term]) -> Theorem | None:
    if atom.op == "len" and atom.args[0].op in ("range", "subsets"):
        return rules.axiom(f"len_{atom.args[0].op}", *atom.args[0].args)
    return None


def choice(atom: Term) -> tuple[Term, Term, Term] | None:
    """The condition and the two values of an atom that chooses between them."""
    match atom.op, atom.args:
        case "ite", (condition, then, otherwise):
            return condition, then, otherwise
        case "abs", (x,):
            return make("ge", x, ZERO), x, make("neg", x)
        case "larger" | "smaller", (x, y):
            return make("ge" if atom.op == "larger" else "le", x, y), x, y
    return None


def _chosen(goal: Goal, atom: Term, atoms: Sequence[Term]) -> Theorem | None:
    if options := choice(atom):
        condition, then, otherwise = options
        for case, value in ((condition, then), (make("not", condition), otherwise)):
            if shown := glance(goal, case):
                return from_only(make("eq", atom, value), shown)
    return None


def _binomial(goal: Goal, atom: Term, atoms: Sequence[Term]) -> Theorem | None:
    if atom.op != "binomial" or not (natural := glance(goal, make("ge", atom.args[0], ZERO))):
        return None
    n, k = atom.args
    if inside := glance(goal, make("and", make("le", ZERO, k), make("le", k, n))):
        a, b, c = (make("factorial", x) for x in (k, make("sub", n, k), n))
        known = rules.modus_ponens(rules.axiom("binomial_factorials", n, k), inside)
        text = "implies(x * a * b == c and a != 0 and b != 0, x == c / (a * b))"
        return law(goal, text, known, nonzero(goal, a), nonzero(goal, b), x=atom, a=a, b=b, c=c)
    if outside := glance(goal, make("or", make("lt", k, ZERO), make("gt", k, n))):
        ends = rules.axiom("binomial_ends", n, k)
        return from_only(make("eq", atom, ZERO), ends, natural, outside)
    return None


def _is_above(term: Term, others: Sequence[Term]) -> bool:
    return any(0 < (difference(term, other) or 0) <= MAX_SHIFT for other in others)


def _factorial(goal: Goal, atom: Term, atoms: Sequence[Term]) -> Theorem | None:
    lower = [other.args[0] for other in atoms if other.op == "factorial"]
    if atom.op == "factorial" and _is_above(atom.args[0], lower):
        step = rules.axiom("factorial_step", *atom.args)
        positive = glance(goal, step.conclusion.args[0])
        return positive and rules.modus_ponens(step, positive)
    return None


def _is_nonzero(goal: Goal, term: Term) -> Theorem | None:
    with suppress(Stuck):
        return nonzero(goal, term)
    return None


def _first_part(exponent: Term) -> Term:
    """The constant of an exponent, or else one of its monomials with a coefficient of 1 or -1."""
    parts = algebra.polynomial(exponent)
    if constant := parts.get(frozenset()):
        return number(constant)
    first = min(parts, key=lambda m: algebra.fingerprint(algebra.expression({m: Fraction(1)})))
    return algebra.expression({first: Fraction(1 if parts[first] > 0 else -1)})


def _split_exponent(goal: Goal, atom: Term, atoms: Sequence[Term]) -> Theorem | None:
    if atom.op != "pow" or atom.args[1].sort != INT or atom.args[1].op == "number":
        return None
    x, e = atom.args
    related = [other.args[1] for other in atoms if other.op == "pow" and other.args[0] == x]
    small = max(map(abs, algebra.polynomial(e).values()), default=0) <= MAX_SHIFT
    # Where the lower power can be split, that raises it, and lowering this one would undo it.
    lowerable = _is_above(e, related) and not (small and _is_nonzero(goal, x))
    if lowerable and (positive := glance(goal, make("gt", e, ZERO))):
        lower = make("mul", x, make("pow", x, make("sub", e, ONE)))
        return from_only(make("eq", atom, lower), rules.axiom("power_step", x, e), positive)
    part = _first_part(e)
    is_negated = part == e and min(algebra.polynomial(e).values()) < 0
    if (part == e and not is_negated) or not small:
        return None
    if not (invertible := _is_nonzero(goal, x)):
        return None
    rest = simplified(make("neg", e) if is_negated else make("sub", e, part))
    a, b, whole = make("pow", x, part), make("pow", x, rest), make("add", part, rest)
    split = rules.axiom("power_sum", x, part, rest)
    if is_negated:
        unit = rules.axiom("power_step", x, whole)
        inverse = from_only(make("eq", make("mul", a, b), ONE), split, unit, invertible)
        return law(goal, "implies(a * b == 1, a == 1 / b)", inverse, a=a, b=b)
    joined = from_only(make("eq", make("pow", x, whole), make("mul", a, b)), split, invertible)
    return _restated(joined, atom)


def _restated(equation: Theorem, atom: Term) -> Theorem:
    """An equation, with its left side in the normal form `atom`."""
    left, right = equation.conclusion.args
    return transported(equation, rules.normalise(left), lambda hole: make("eq", hole, right))


def base_factors(base: Term) -> tuple[Term, Term] | None:
    """A base as a product of two simpler ones. Primes, -1 and sums stay as they are."""
    if base.op == "mul":
        return base.args[0], base.args[1]
    if base.op != "number" or base.data in (0, 1, -1):
        return None
    top, bottom = base.data.numerator, base.data.denominator
    if top < 0:
        return number(-1), number(-base.data)
    if max(top, bottom) > 10**12:
        return None
    prime = int(fmpz(top if top > 1 else bottom).factor()[0][0])
    first = Fraction(prime) if top > 1 else Fraction(1, prime)
    return None if first == base.data else (number(first), number(base.data / first))


def _split_base(goal: Goal, atom: Term, atoms: Sequence[Term]) -> Theorem | None:
    if atom.op != "pow":
        return None
    x, e = atom.args
    if x == ONE:
        return from_only(make("eq", atom, x), rules.axiom("power_sign", x, e))
    if x == ZERO and (positive := glance(goal, make("gt", e, ZERO))):
        return from_only(make("eq", atom, x), rules.axiom("power_sign", x, e), positive)
    if e.sort != INT:
        return None
    if factors := base_factors(x):
        split = rules.axiom("power_product", *factors, e)
        allowed = glance(goal, split.conclusion.args[0])
        return allowed and _restated(rules.modus_ponens(split, allowed), atom)
    if x.op == "div" or (x.op == "number" and x.data.numerator == 1):
        y = x.args[1] if x.op == "div" else number(1 / x.data)
        both, other = make("mul", x, y), make("pow", y, e)
        if unit := glance(goal, make("and", make("ne", y, ZERO), make("eq", both, ONE))):
            facts = rules.axiom("power_product", x, y, e), rules.axiom("power_sign", both, e), unit
            inverse = from_only(make("eq", make("mul", atom, other), ONE), *facts)
            return law(goal, "implies(a * b == 1, a == 1 / b)", inverse, a=atom, b=other)
    return None


REDUCTIONS: tuple[Reduction, ...] = (
    normal,
    _computed,
    _counted,
    _chosen,
    _binomial,
    _factorial,
    _split_base,
    _split_exponent,
)


def square_relations(goal: Goal, atoms: Sequence[Term]) -> list[Theorem]:
    """The equations for the squares of signs and of square roots."""
    found = []
    for atom in atoms:
        if atom.op == "pow" and atom.args[0] == number(-1) and atom.args[1].sort == INT:
            x, e = atom.args
            split = rules.axiom("power_product", x, x, e)
            unit = rules.axiom("power_sign", make("mul", x, x), e)
            found.append(from_only(make("eq", make("mul", atom, atom), ONE), split, unit))
        elif atom.op == "sqrt":
            root = rules.axiom("square_root", *atom.args)
            if defined := glance(goal, root.conclusion.args[0]):
                found.append(rules.conjunct(rules.modus_ponens(root, defined), 1))
    return found
