"""Algebraic bijections between the line and a bounded open interval, as text.

No piecewise-linear function is one, and z3 can decide what these do.
"""

from __future__ import annotations

from typing import NamedTuple

from flint import fmpq

from proofs.language import symbolic as sym
from proofs.language.source import show
from proofs.language.values import Region, Value
from proofs.search.hunt import Hunt
from proofs.search.points import Point


class OpenInterval(NamedTuple):
    centre: fmpq
    radius: fmpq

    def squashed(self, text: str) -> str:
        """An increasing bijection from the line onto the interval, at `text`."""
        inner = text if text.isalnum() else f"({text})"
        return f"{show(self.centre)} + {show(self.radius)}*{inner}/(1 + abs({text}))"

    def stretched(self, name: str) -> str:
        """The inverse of `squashed`, at a variable."""
        offset = f"{name} {'+' if self.centre < 0 else '-'} {show(abs(self.centre))}"
        return f"(({offset})/({show(self.radius)} - abs({offset})))"


def open_interval(hunt: Hunt, domain: Value, point: Point) -> OpenInterval | None:
    """The domain, if it is the reals strictly between two rationals."""
    if not (isinstance(domain, Region) and domain.op == "reals" and domain.filters):
        return None
    x = sym.unknown("?end")
    inside, _ = hunt.within(lambda: hunt.evaluator.contains(domain, sym.lift(x)), point)
    if not (isinstance(inside, sym.Junction) and inside.is_and):
        return None
    lows, highs = list[fmpq](), list[fmpq]()
    for part in inside.parts:
        strict = isinstance(part, sym.Compare) and part.signs in (sym.LT, sym.GT)
        if not (isinstance(part, sym.Compare) and strict and set(part.poly.terms) <= {(), (x,)}):
            return None
        slope = part.poly.terms[(x,)]
        ends = lows if (slope > 0) == (part.signs == sym.GT) else highs
        ends.append(-fmpq(part.poly.terms.get((), 0)) / slope)
    if not (lows and highs and max(lows) < min(highs)):
        return None
    return OpenInterval((min(highs) + max(lows)) / 2, (min(highs) - max(lows)) / 2)
