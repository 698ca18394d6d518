"""A model of the kernel's total logic, in which the exact evaluator can test any theorem.

x/0 is 0, as the kernel assumes. Every other undefined term gets a value that nothing suggests.
"""

from fractions import Fraction
from functools import lru_cache, partial

from proofs.language.errors import Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.operators import EXTREMA
from proofs.language.parser import parse
from proofs.language.sorts import REAL
from proofs.language.symbolic import TRANSCENDENTAL
from proofs.language.terms import TRUE, beta, expansion, make, number, rebuild, subterms
from proofs.oracle.decide import decide

_TOTAL = {
    "div": "t if b != 0 else 0",
    "pow": "0 if a == 0 and b < 0 else t if a >= 0 or b in integers else -7",
    "sqrt": "t if a >= 0 else -7",
    "log": "t if a > 0 else -7",
    "factorial": "t if a >= 0 else -7",
    "binomial": "t if a >= 0 else -7",
    "whole": "floor(a)",
}
# Intervals never show two irrational numbers to be equal. Closer than e counts as equal.
_ROUNDED = {
    "eq": "-e < a - b < e",
    "ne": "not -e < a - b < e",
    "le": "a - b < e",
    "lt": "a - b < -e",
    "ge": "a - b > -e",
    "gt": "a - b > e",
}
_TINY = number(Fraction(1, 10**300))
_DECIDE = partial(decide, effort=100_000)


@lru_cache(maxsize=1 << 14)
def total(term, rounded=False):
    if term.op == "call":
        return total(beta(expansion(term)), rounded)
    term = rebuild(term, [total(arg, rounded) for arg in term.args])
    if term.op in EXTREMA and term.args[0].sort.kind == "set":
        anything = make("lambda", TRUE, data=term.args[1].data)
        return make("ite", make("any", term.args[0], anything), term, number(-7))
    form = _TOTAL.get(term.op)
    if rounded and term.op in _ROUNDED and REAL in (arg.sort for arg in term.args):
        form = _ROUNDED[term.op]
    if form is None:
        return term
    return parse(form, {"t": term, "a": term.args[0], "b": term.args[-1], "e": _TINY})


def truths(formula, points):
    """The truth of a formula at each point, or None where the evaluator cannot tell."""
    rounded = any(part.op in (*TRANSCENDENTAL, "sqrt") for part in subterms(formula))
    formula, evaluator, found = total(formula, rounded), Evaluator(20_000, _DECIDE), []
    for point in points:
        try:
            found.append(evaluator.value(formula, point))
        except Unknown:
            found.append(None)
    return found


def confirmations(theorem, points):
    """At how many points a theorem's hypotheses and conclusion hold. It must fail at none."""
    for hypothesis in theorem.hypotheses:
        points = [p for p, holds in zip(points, truths(hypothesis, points), strict=True) if holds]
    found = truths(theorem.conclusion, points)
    assert False not in found, (
        f"{theorem.rule} gave {theorem.conclusion} from {set(theorem.hypotheses)}, "
        f"which is false at {points[found.index(False)]}"
    )
    return found.count(True)
