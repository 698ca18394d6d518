"""Exact polyhedra, by the double description method on integers.

A row `(b, a1, ..., ad)` stands for `b + a1*x1 + ... + ad*xd`. A generator `(h, x1, ..., xd)` is the
point x/h if h > 0, and a direction if h = 0. Constraints may be strict: the generators are then
those of the closure.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_, mul, or_

from flint import fmpq

Integers = tuple[int, ...]
Row = Sequence[int | fmpq]
Point = tuple[fmpq, ...]


class TooLarge(Exception):
    """The allowance of work is spent."""


class Allowance:
    """Counts work, not time, so that a busy machine gives the same answer."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooLarge


def _primitive(vector: Iterable[int]) -> Integers:
    entries = tuple(vector)
    divisor = math.gcd(*entries)
    return entries if divisor <= 1 else tuple(entry // divisor for entry in entries)


def integral(row: Row) -> Integers:
    """The least positive multiple of a row that has integer entries."""
    scale = math.lcm(*(int(entry.denominator) for entry in row))
    return _primitive(int((entry * scale).numerator) for entry in row)


def dot(row: Integers, generator: Integers) -> int:
    return int(sum(map(mul, row, generator)))


def inner(first: Row, second: Row) -> fmpq:
    """The inner product of rationals. It is quickest if the first has the zeros."""
    return fmpq(sum(a * b for a, b in zip(first, second, strict=True) if a))


def point_of(generator: Sequence[int]) -> Point:
    return tuple(fmpq(entry, generator[0]) for entry in generator[1:])


def _mix(a: int, first: Integers, b: int, second: Integers) -> Integers:
    return _primitive([a * x + b * y for x, y in zip(first, second, strict=True)])


def _members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


@dataclass(frozen=True)
class Polyhedron:
    size: int  # the length of a row
    lines: Sequence[Integers]
    rays: Sequence[Integers]  # the vertices, and the extreme directions
    tight: Sequence[int]  # for each ray, the set of constraints that it meets with equality
    count: int  # of the constraints. The first is h > 0
    strict: int
    allowance: Allowance

    @classmethod
    def space(cls, dimension: int, allowance: Allowance) -> Polyhedron:
        size = dimension + 1
        origin, *axes = (tuple(int(i == j) for j in range(size)) for i in range(size))
        return cls(size, axes, [origin], [0], 1, 1, allowance)

    @property
    def is_empty(self) -> bool:
        return bool(reduce(and_, self.tight, self.strict))

    @property
    def is_solid(self) -> bool:
        """Whether it has an interior."""
        return not reduce(and_, self.tight, -1)

    def vertices(self) -> list[Point]:
        """A point of each smallest face of the closure."""
        return [point_of(ray) for ray in self.rays if ray[0]]

    def inner_point(self) -> Point:
        """A point of the relative interior. It meets the strict constraints too."""
        points, directions = self.vertices(), [ray[1:] for ray in self.rays if not ray[0]]
        return tuple(
            sum((p[i] for p in points), fmpq(0)) / len(points) + sum(d[i] for d in directions)
            for i in range(self.size - 1)
        )

    def cut(self, written: Row, strict: bool = False) -> Polyhedron:
        """The part where the row is >= 0, or > 0. A short row is filled up with zeros."""
        row = integral(written)
        self.allowance.spend(10 * len(self.rays) + 200)
        if any(dot(row, line) for line in self.lines):
            return self._across_line(row, strict)
        values = [sum(map(mul, row, ray)) for ray in self.rays]
        if min(values, default=1) >= strict:
            return self
        bit = 1 << self.count
        rays = [ray for ray, value in zip(self.rays, values, strict=True) if value >= 0]
        tight = [t if v else t | bit for t, v in zip(self.tight, values, strict=True) if v >= 0]
        for i, j in self._edges(values):
            rays.append(_mix(values[i], self.rays[j], -values[j], self.rays[i]))
            tight.append(self.tight[i] & self.tight[j] | bit)
        return self._with(self.lines, rays, tight, strict)

    def _with(
        self, lines: Sequence[Integers], rays: list[Integers], tight: list[int], strict: bool
    ) -> Polyhedron:
        marks = self.strict | strict << self.count
        return replace(
            self, lines=lines, rays=rays, tight=tight, count=self.count + 1, strict=marks
        )

    def _across_line(self, row: Integers, strict: bool) -> Polyhedron:
        """Half of a line becomes a ray, and the rest slides along it onto the hyperplane."""
        crossing = next(line for line in self.lines if dot(row, line))
        half = crossing if dot(row, crossing) > 0 else tuple(-entry for entry in crossing)

        def slid(vector: Integers) -> Integers:
            return _mix(dot(row, half), vector, -dot(row, vector), half)

        bit = 1 << self.count
        lines = [slid(line) for line in self.lines if line is not crossing]
        tight = [*(t | bit for t in self.tight), bit - 1]
        return self._with(lines, [*map(slid, self.rays), half], tight, strict)

    def _edges(self, values: Sequence[int]) -> Iterator[tuple[int, int]]:
        """The pairs of rays on either side of a cut that no third ray shares a face with."""
        above = [(i, self.tight[i]) for i, value in enumerate(values) if value > 0]
        below = [(j, self.tight[j]) for j, value in enumerate(values) if value < 0]
        needed = self.size - len(self.lines) - 2
        touched = reduce(or_, (second for _, second in below), 0)
        above = [(i, first) for i, first in above if (first & touched).bit_count() >= needed]
        self.allowance.spend(len(above) * len(below))
        holders: dict[int, int] = {}  # for each constraint, the set of rays on it
        for j, second in below:
            for i in [i for i, first in above if (first & second).bit_count() >= needed]:
                self.allowance.spend(50)
                face = (1 << len(values)) - 1
                for k in _members(self.tight[i] & second):
                    if k not in holders:
                        self.allowance.spend(len(values))
                        digits = ["1" if t >> k & 1 else "0" for t in reversed(self.tight)]
                        holders[k] = int("".join(digits), 2)
                    face &= holders[k]
                if face.bit_count() == 2:
                    yield i, j
