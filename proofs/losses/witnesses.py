"""Looks for the distribution with the best feasible-subspace bound.

Moving along a two-sided direction until it ends never lowers the bound, so a vertex is best.
"""

import random
import time
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, cycle

from flint import fmpq

from proofs.losses.geometry import Point, Rows, optimal, subspace_bound
from solvers.bayes_vertices import all_vertices, vertex_at, walk
from solvers.exact_programs import floats

Classes = list[list[int]]

_WORK = 2_000_000  # for a list of all vertices
_MAX_LISTED = 40  # outcomes, in such a list
_PIVOTS = 400  # in one walk, before rounding errors pile up
_PATIENCE = 150  # walks in a row that gain nothing


@dataclass
class Witness:
    point: Point
    bound: int
    method: str  # "exhaustive", "meets the upper bound", or "symmetry and search"


def best_witness(
    rows: Rows, ceiling: int, seconds: float, seed: int, start: Point | None = None
) -> Witness:
    """`ceiling` is an upper bound on the calibration dimension, and `start` a witness to beat.

    The seconds are this thread's CPU time, so that other work does not cut the search short.
    """
    count, search = len(rows), _Search(rows, ceiling, time.thread_time() + seconds)
    if start:
        search.point, search.bound = start, subspace_bound(rows, start)
    search.offer([fmpq(1, count)] * count)
    if not search.done and count <= _MAX_LISTED and (found := all_vertices(rows, _WORK)):
        search.offer(max(found, key=lambda p: sum(map(bool, p))))
        return Witness(search.point, search.bound, "exhaustive")
    search.run(random.Random(seed))
    method = "meets the upper bound" if search.done else "symmetry and search"
    return Witness(search.point, search.bound, method)


class _Search:
    def __init__(self, rows: Rows, ceiling: int, deadline: float) -> None:
        self.rows, self.ceiling, self.deadline = rows, ceiling, deadline
        self.point, self.bound = [fmpq(int(y == 0)) for y in range(len(rows))], 0

    @property
    def done(self) -> bool:
        return self.bound >= self.ceiling

    @property
    def over(self) -> bool:
        return self.done or time.thread_time() > self.deadline

    def offer(self, p: Point) -> None:
        most = sum(map(bool, p)) - 1
        if most <= self.bound or len(optimal(self.rows, p)) - 1 <= self.bound:
            return
        if (bound := subspace_bound(self.rows, p)) > self.bound:
            self.point, self.bound = p, bound

    def run(self, chance: random.Random) -> None:
        if self.done:
            return
        waiting = []
        for outcomes, reports in _partitions(self.rows):
            quotient = _Quotient(self.rows, outcomes, reports)
            small = len(outcomes) <= min(12, len(self.rows) - 1)
            if small and (found := all_vertices(quotient.rows, _WORK // 3)):
                for q in sorted(found, key=quotient.support, reverse=True):
                    if quotient.support(q) - 1 > self.bound and not self.over:
                        self.offer(quotient.lifted(q))
            else:
                waiting.append(quotient)
                self._walk(quotient, chance)
            if self.over:
                return
        idle = 0
        for quotient in cycle(waiting):
            before = self.bound
            self._walk(quotient, chance)
            idle = 0 if self.bound > before else idle + 1
            if self.over or idle > _PATIENCE:
                return

    def _walk(self, quotient: "_Quotient", chance: random.Random) -> None:
        for weight, support, tied in walk(quotient.floats, quotient.weights, chance, _PIVOTS):
            if self.over:
                return
            if weight - 1 > self.bound and (basis := (*support, *tied)) not in quotient.seen:
                quotient.seen.add(basis)
                if q := vertex_at(quotient.rows, support, tied):
                    self.offer(quotient.lifted(q))


class _Quotient:
    """The loss on distributions that are even on each class. A class of reports then ties."""

    def __init__(self, rows: Rows, outcomes: Classes, reports: Classes) -> None:
        self.outcomes, self.count = outcomes, len(rows)
        self.rows = [
            [sum((rows[y][first] for y in group), fmpq(0)) / len(group) for first, *_ in reports]
            for group in outcomes
        ]
        self.floats, self.weights = floats(self.rows), list(map(len, outcomes + reports))
        self.seen: set[tuple[int, ...]] = set()

    def support(self, q: Point) -> int:
        return sum(map(len, compress(self.outcomes, q)))

    def lifted(self, q: Point) -> Point:
        masses = {y: m / len(ys) for ys, m in zip(self.outcomes, q, strict=True) for y in ys}
        return [masses[y] for y in range(self.count)]


def _partitions(rows: Rows) -> Iterator[tuple[Classes, Classes]]:
    """The coarsest equitable partition, those that single out an outcome, and the finest."""
    import numpy as np

    # Text is far quicker to hash than a rational.
    codes = np.array(_numbered([str(x) for row in rows for x in row])).reshape(len(rows), -1)

    def refined(outcomes: list[int]) -> tuple[Classes, Classes]:
        while True:
            seen = np.sort(codes * len(rows) + np.array(outcomes)[:, None], axis=0).T
            reports = _numbered([line.tobytes() for line in seen])
            seen = np.sort(codes * len(reports) + np.array(reports), axis=1)
            finer = _numbered([(c, line.tobytes()) for c, line in zip(outcomes, seen, strict=True)])
            if len(set(finer)) == len(set(outcomes)):
                return _classes(outcomes), _classes(reports)
            outcomes = finer

    coarsest = refined([0] * len(rows))
    singled = [group[0] for group in sorted(coarsest[0], key=len) if len(group) > 1]
    if singled:  # else it is the finest
        yield coarsest
    for chosen in singled:
        yield refined([int(y == chosen) for y in range(len(rows))])
    yield [[y] for y in range(len(rows))], [[r] for r in range(len(rows[0]))]


def _numbered(items: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(item, len(numbers)) for item in items]


def _classes(colours: Sequence[int]) -> Classes:
    groups: dict[int, list[int]] = {}
    for index, colour in enumerate(colours):
        groups.setdefault(colour, []).append(index)
    return list(groups.values())
