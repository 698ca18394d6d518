"""The constants of a statement, near which its truth is likely to change."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from flint import fmpq

from proofs.language import intervals
from proofs.language.errors import Undefined
from proofs.language.source import show
from proofs.language.symbolic import Poly
from proofs.language.terms import Term, definitions_in, subterms
from proofs.language.values import Value
from proofs.search.metered import FAILURES, MeteredEvaluator
from proofs.search.points import plain

_MAX_CONSTANTS = 24
_MAX_BITS = 512


def constants(statement: Term, evaluator: MeteredEvaluator) -> list[Value]:
    """The values of the closed numeric parts of a statement and of its definitions."""
    found: dict[Value, None] = {}
    for term in [statement, *(definition.value for definition in definitions_in(statement))]:
        for part in subterms(term):
            if part.sort.is_number and not (part.free or part.loose):
                evaluator.meter.allow(2000)
                with suppress(Undefined, *FAILURES):
                    value = plain(evaluator.symbolic(part)[0])
                    if len(show(value)) < _MAX_BITS and approximately(value) is not None:
                        found[value] = None
    return list(found)[:_MAX_CONSTANTS]


def approximately(value: Value) -> fmpq | None:
    """A rational at or next to a constant."""
    if not isinstance(value, Poly):
        return fmpq(value)
    limits = None if value.unknowns else intervals.bounds(value)
    return None if limits is None else limits[0]


def near(values: list[Value]) -> Iterator[Value]:
    """The values, then the midpoints between them, their negatives and their neighbours."""
    yield from values
    rising = sorted(values, key=lambda value: approximately(value) or 0)
    yield from ((low + high) * fmpq(1, 2) for low, high in pairwise(rising))
    yield from (-value for value in values)
    for distance in (1, fmpq(1, 100), fmpq(1, 10**6)):
        for value in values:
            yield from (value + distance, value - distance)


def integers_near(values: list[Value]) -> list[int]:
    floors = [int(close.floor()) for value in values if (close := approximately(value)) is not None]
    found = {sign * (floor + step) for floor in floors for step in (-1, 0, 1) for sign in (1, -1)}
    return sorted(found, key=lambda n: (abs(n), n < 0))
