"""A loss on sets of labels that depends only on |A|, |B| and |A ∩ B|."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from operator import mul
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz_poly

from proofs.losses.loss import Formula

Counts = tuple[int, ...]  # one a class of labels: its size, or how many of it a set holds
Table = list[list[dict[int, fmpq]]]  # by |A|, |B| and |A ∩ B|


@dataclass(frozen=True)
class SymmetricLoss:
    """Its 2^size outcomes and reports are too many to list."""

    name: str
    formula: Formula
    table: Table = field(repr=False)

    @property
    def size(self) -> int:
        return self.formula.size

    @property
    def shape(self) -> tuple[int, int]:
        return 1 << self.size, 1 << self.size

    def entry(self, outcome: int, report: int) -> fmpq:
        """Of two sets as bit masks."""
        return self.table[outcome.bit_count()][report.bit_count()][(outcome & report).bit_count()]

    def mean(self, classes: Counts, outcome: Counts, report: Counts) -> fmpq:
        """The mean loss between two orbits: over either, with one set of the other fixed."""
        backwards, scale = self._polynomials[sum(outcome)][sum(report)]
        ways = reduce(mul, map(_overlaps, classes, outcome, report))
        return fmpq((ways * backwards)[self.size], scale * orbit_size(classes, report))

    @cached_property
    def _polynomials(self) -> list[list[tuple[Any, Any]]]:
        """The loss at |A ∩ B| = t as the coefficient of x^(size - t), over a denominator."""
        overlaps = range(self.size, -1, -1)
        polys = ([fmpq_poly([at.get(t, 0) for t in overlaps]) for at in row] for row in self.table)
        return [[(poly.numer(), poly.denom()) for poly in row] for row in polys]

    @cached_property
    def only_best(self) -> dict[int, tuple[int, int]]:
        """By |B|, an |A| and an |A ∩ B| at which B is the only best report, if there are any."""
        found = {}
        for i, row in enumerate(self.table):
            least = min(min(at.values()) for at in row)
            (j, t), *others = [(j, t) for j, at in enumerate(row) for t in at if at[t] == least]
            if not others and orbit_size((i, self.size - i), (t, j - t)) == 1:
                found[j] = i, t
        return dict(sorted(found.items()))

    def means(self, classes: Counts) -> fmpq_mat:
        every = orbits(classes)
        return fmpq_mat([[self.mean(classes, a, b) for b in every] for a in every])

    def record(self) -> dict[str, Any]:
        return {"name": self.name, "outcomes": None, "reports": None, "notes": []}


@lru_cache(maxsize=1 << 14)
def _overlaps(size: int, fixed: int, drawn: int) -> Any:
    """The coefficient of x^t counts the sets of `drawn` labels that meet a fixed set in t."""
    return fmpz_poly(
        [math.comb(fixed, t) * math.comb(size - fixed, drawn - t) for t in range(drawn + 1)]
    )


def orbits(classes: Counts) -> list[Counts]:
    """Under the permutations that keep each class."""
    return list(itertools.product(*(range(size + 1) for size in classes)))


def orbit_size(classes: Counts, counts: Counts) -> int:
    return math.prod(map(math.comb, classes, counts))


def class_labels(classes: Counts) -> list[range]:
    """The first class has the lowest labels."""
    return list(itertools.starmap(range, itertools.pairwise(itertools.accumulate([1, *classes]))))


def members(classes: Counts, counts: Sequence[int]) -> Iterator[frozenset[int]]:
    parts = map(itertools.combinations, class_labels(classes), counts)
    return (frozenset(itertools.chain(*chosen)) for chosen in itertools.product(*parts))
