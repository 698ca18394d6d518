"""Figures that go with a claim in the reports. They illustrate it, and are no evidence."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from proofs.language import evaluate as evaluator
from proofs.language import intervals
from proofs.language.errors import InputError, Undefined, Unknown
from proofs.language.parser import parse
from proofs.language.symbolic import Poly
from proofs.language.terms import Definition

Coordinate = int | Fraction | float


@dataclass(frozen=True)
class Series:
    name: str
    points: Iterable[tuple[Coordinate, Coordinate]]
    style: Literal["line", "points", "area"] = "line"

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", list(self.points))  # it may be drawn more than once


@dataclass(frozen=True)
class Plot:
    """With no `x` and `y` it has no axes, and one scale in both directions."""

    title: str
    series: Sequence[Series]
    x: str = ""
    y: str = ""
    caption: str = ""
    log_y: bool = False
    simulation: bool = False
    labels: Mapping[str, tuple[Coordinate, Coordinate]] | None = None

    def record(self) -> dict[str, Any]:
        if any(series.style not in ("line", "points", "area") for series in self.series):
            raise InputError("the style of a series is line, points or area")
        return {
            **{key: str(getattr(self, key)) for key in ("title", "caption", "x", "y")},
            "log_y": bool(self.log_y),
            "simulation": bool(self.simulation),
            "series": [
                {"name": str(s.name), "style": s.style, "points": list(map(_point, s.points))}
                for s in self.series
            ],
            "labels": {str(text): _point(at) for text, at in (self.labels or {}).items()},
        }

    def _repr_html_(self) -> str:
        from reports import cells

        return cells.figure(f"A figure: {self.title}", self.record())


Figure = Callable[[int], Plot]  # from the seed of the run


def _point(point: tuple[Coordinate, Coordinate]) -> list[str]:
    """Exact numbers stay exact, and the others keep more digits than a drawing shows."""
    if len(point) != 2 or not all(map(math.isfinite, point)):
        raise InputError(f"{point!r} is not a pair of finite numbers")
    return [f"{value:.6g}" if isinstance(value, float) else str(value) for value in point]


def evaluate(
    text: str, definitions: Mapping[str, Definition] | None = None
) -> bool | Fraction | float:
    """The value of a closed term. Only an irrational number is rounded, to a float."""
    term = parse(text, definitions)
    if not (term.sort.is_number or term.sort.kind == "bool"):
        raise InputError(f"{text} is of sort {term.sort}, not a number or a condition")
    try:
        value = evaluator.evaluate(term)
    except (Undefined, Unknown) as error:
        raise InputError(f"{text} cannot be evaluated: {error}") from None
    if isinstance(value, bool):
        return value
    if not isinstance(value, Poly):
        return Fraction(int(value.numerator), int(value.denominator))
    ends = intervals.bounds(value)
    if ends is None or ends[1] - ends[0] > (1 + abs(ends[0])) / 10**12:
        raise InputError(f"{text} cannot be enclosed in a narrow interval")
    return float(ends[0])
