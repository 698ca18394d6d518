"""Theorem 7 of Pedregosa, Bach and Gramfort for a cumulative link σ."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from proofs.authoring.facts import StepFact
from proofs.authoring.outline import Proof
from proofs.calibration.elementary import elementary
from proofs.calibration.formulas import (
    Piece,
    T,
    Unsupported,
    at,
    between,
    estimate,
    solutions,
    substituted,
    to_sympy,
    written,
)
from proofs.calibration.hypotheses import SAMPLES, Answer, Hypotheses, Missing
from proofs.language.errors import Undefined, Unknown
from proofs.language.terms import ZERO, Term, subterms
from proofs.tactics.core.automatic import auto
from proofs.tactics.core.logic import replaced
from proofs.tactics.sums.existence import example

_INCREASING, _INSIDE, _ONTO = "σ increases", "σ is between 0 and 1", "σ takes each value in (0, 1)"
_INVERSES = {"exp": "log", "log": "exp"}
_FUNCTIONS = (*_INVERSES, "erf")
_REACHED = "any(sigma(x) == y for x in reals)"


def decide_link(h: Hypotheses) -> Iterator[Answer]:
    """Raises Missing."""
    values = [estimate(h.term, x) for x in SAMPLES]
    if any(b < a - 1e-12 for a, b in pairwise(values)):
        raise Missing(_INCREASING)
    if not all(-1e-12 <= value <= 1 + 1e-12 for value in values):
        raise Missing(_INSIDE)
    directly = elementary(h.function)
    h.need("link.inside", _INSIDE, "all(0 < sigma(x) < 1 for x in reals)", directly)
    try:
        increasing = partial(_increasing, h, h.pieces)
    except (Unsupported, Undefined, Unknown):
        raise Missing(_INCREASING) from None
    rises = "all(sigma(a) < sigma(b) for a in reals for b in reals if a < b)"
    h.need("link.increasing", _INCREASING, rises, increasing, directly)
    onto = f"all({_REACHED} for y in reals if 0 < y < 1)"
    try:
        h.need("link.onto", _ONTO, onto, partial(_onto, h))
    except Unsupported:
        raise Missing(_ONTO) from None
    near = abs(estimate(h.term, Fraction(0)) - 0.5) < 1e-9
    for half in (near, not near):
        says = f"σ(0) is {'' if half else 'not '}1/2."
        if h.show("link.middle", says, f"sigma(0) {'==' if half else '!='} 1/2", directly):
            reason = f"σ is an increasing bijection onto (0, 1), and {says}"
            yield Answer(half, reason, "ordinal.cl-consistency")
            return
    raise Missing("σ(0) is 1/2, or that it is not")


def _increasing(h: Hypotheses, pieces: list[Piece], p: Proof) -> None:
    so_far = None
    for i, piece in enumerate(pieces, 1):
        agrees, rises = h.agrees(p, i), h.rising(p, f"f_{i}", piece, "<")
        span = Piece(piece.term, pieces[0].low, piece.high).holding("x", "z")
        facts: list[Any] = [rises, agrees, agrees.at(x="z")]
        if so_far is not None:
            c = written(piece.low)
            facts += [so_far, so_far.at(z=c), rises.at(x=c), agrees.at(x=c)]
        with p.prove(f"all(sigma(x) < sigma(z) for x in reals for z in reals if {span})") as so_far:
            so_far.conclude(by=auto(*facts))
    assert so_far is not None
    p.conclude(by=auto(so_far.at(x="a", z="b")))


def _onto(h: Hypotheses, p: Proof) -> None:
    import sympy

    for i, piece in enumerate(h.pieces, 1):
        low = at(piece.term, piece.low) if piece.low.is_finite else sympy.S.Zero
        high = at(piece.term, piece.high) if piece.high.is_finite else sympy.S.One
        definition = h.notation[f"f_{i}"]
        sample = between(piece.low, piece.high) + sympy.Rational(1, 10**6)
        with p.case(f"{written(low)} <= y <= {written(high)}") as case:
            point, solved = _solve(case, piece.term, "y", sample)
            facts = [
                case.have(f"f_{i}({point}) == y", by=elementary(definition, solved)),
                case.have(piece.holding(point), by=elementary(solved)),
                h.agrees(case, i).at(x=point),
            ]
            case.conclude(by=example(point, *facts, then=auto()))
    p.conclude()


def _solve(p: Proof, term: Term, value: str, sample: Any) -> tuple[str, StepFact]:
    """A point at which the term has the value, with that fact. The term is undone layer by layer.

    Of several solutions, the one is taken that is right when t is the `sample`.
    """
    layer = next((part for part in subterms(term) if _is_layer(part, term)), None)
    if layer is None:
        point, facts = _inverse(term, value, sample), []
    else:
        wanted, name = _inverse(_outside(layer, term), value, at(layer, sample)), f"{value}1"
        if layer.op == "erf":  # it has no inverse in the language
            inside = p.have(f"-1 < {wanted} < 1", by=elementary())
            way = auto(p.axiom("erf_onto", y=wanted), inside)
        else:
            positive = [p.have(f"{wanted} > 0", by=elementary())] if layer.op == "exp" else []
            way = example(f"{_INVERSES[layer.op]}({wanted})", *positive, then=elementary())
        undone = p.obtain(f"any({layer.op}({name}) == {wanted} for {name} in reals)", by=way)
        point, inner = _solve(p, layer.args[0], name, sample)
        equation = f"{substituted(layer, point)} == {wanted}"
        facts = [p.have(equation, by=auto(inner, undone))]
    equation = f"{substituted(term, point)} == {value}"
    return point, p.have(equation, by=elementary(*facts))


def _is_layer(part: Term, term: Term) -> bool:
    """Whether the term is an algebraic function of this part alone."""
    if part.op not in _FUNCTIONS or not part.free or replaced(term, part, ZERO).free:
        return False
    return not any(p.op in _FUNCTIONS and p.free for p in subterms(_outside(part, term)))


def _outside(layer: Term, term: Term) -> Term:
    return replaced(term, layer, T)


def _inverse(term: Term, value: str, sample: Any) -> str:
    import sympy

    y, t = sympy.Symbol(value, real=True), to_sympy(T)
    for found in solutions(to_sympy(term) - y, t):
        error = abs((found.subs(y, at(term, sample)) - sample).evalf(30))
        if error.is_real and error < 1e-9:
            return f"({written(found)})"
    raise Unsupported("its inverse has no closed form")
