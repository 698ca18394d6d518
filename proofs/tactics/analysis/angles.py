"""The instances of the axioms that write sines and cosines through as few angles as possible."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from proofs.kernel import algebra
from proofs.language.terms import ZERO, Term, make, number
from proofs.tactics.core.background import Instance
from proofs.tactics.core.matching import simplified

MAX_STEPS = 12  # from 0 to an angle
_PI = make("pi")


def is_circular(term: Term) -> bool:
    return term.op in ("sin", "cos")


def _steps(angles: Sequence[algebra.Polynomial]) -> Iterator[list[Term]]:
    """Each angle as a sum of units, of which there is one for each monomial, and its opposite."""
    for angle in angles:
        steps = list[Term]()
        for monomial, weight in angle.items():
            parts = math.lcm(*(each[monomial].denominator for each in angles if monomial in each))
            unit = algebra.expression({monomial: Fraction(1 if weight > 0 else -1, parts)})
            steps += [unit] * min(abs(int(weight * parts)), MAX_STEPS + 1)
        if len(steps) <= MAX_STEPS:
            yield sorted(steps, key=algebra.fingerprint)


def on_angles(terms: Sequence[Term]) -> Iterator[Instance]:
    angles = [term.args[0] for term in terms if is_circular(term)]
    if any(_PI in algebra.leaves(angle) for angle in angles):
        angles += [_PI, simplified(make("div", _PI, number(2)))]
    for angle in angles:
        yield "pythagoras", (angle,)
        yield from [("half_turn", (angle,))] * (_PI in terms)
    for steps in _steps(list(map(algebra.polynomial, angles))):
        reached = ZERO
        for step in steps:
            yield "pythagoras", (step,)
            if min(algebra.polynomial(step).values()) < 0:
                yield "reflection", (simplified(make("neg", step)),)
            if reached != ZERO:
                yield from ((name, (reached, step)) for name in ("sine_sum", "cosine_sum"))
            reached = simplified(make("add", reached, step))
            yield from [("half_turn", (reached,))] * (algebra.leaves(reached) == [_PI])
        yield from [("reflection", (ZERO,))] * (not steps)
