"""Families of label sets that permutations preserve, with one set standing for each orbit.

A set of labels is a bit mask. `cells` is a partition of the labels, and the permutations are those
that keep each cell. Two sets share an orbit exactly when they have as many labels in each cell. The
representative holds the lowest labels of each cell.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from proofs.language.values import limited

Cells = tuple[int, ...]


def split(cells: Cells, sets: Iterable[int]) -> Cells:
    """The regions of a Venn diagram. What keeps each of them keeps each of the sets."""
    for chosen in sets:
        cells = tuple(part for cell in cells for part in (cell & chosen, cell & ~chosen) if part)
    return cells


@lru_cache(maxsize=4096)
def prefixes(cell: int) -> tuple[int, ...]:
    """Entry c holds the c lowest labels of the cell."""
    bits = [1 << label for label in range(cell.bit_length()) if cell >> label & 1]
    return tuple(itertools.accumulate(bits, initial=0))


@lru_cache(maxsize=4096)
def _shares(cells: Cells, count: int) -> list[tuple[int, int]]:
    """Each orbit of the sets of `count` labels from these cells, with its size."""
    if not cells:
        return [(0, 1)]
    size, room = cells[0].bit_count(), sum(cells[1:]).bit_count()
    limited(math.prod(min(count, size + room - count, c.bit_count()) + 1 for c in cells[1:]))
    return [
        (prefixes(cells[0])[taken] | rest, math.comb(size, taken) * ways)
        for taken in range(max(0, count - room), min(size, count) + 1)
        for rest, ways in _shares(cells[1:], count - taken)
    ]


@dataclass(frozen=True, eq=False)
class Family:
    cells: Cells
    orbits: dict[int, int]  # from each representative to the size of its orbit

    def __contains__(self, member: int) -> bool:
        return sum(prefixes(c)[(member & c).bit_count()] for c in self.cells) in self.orbits

    def fixing(self, sets: Iterable[int]) -> Family:
        """The same family, under those of its permutations that also keep these sets."""
        sets = set(sets)
        parts = [split((cell,), sorted(sets)) for cell in self.cells]
        orbits: dict[int, int] = {}
        for member in self.orbits:
            found = [(0, 1)]
            for cell, finer in zip(self.cells, parts, strict=True):
                shares = _shares(finer, (member & cell).bit_count())
                limited(len(orbits) + len(found) * len(shares))
                found = [(a | b, m * n) for a, m in found for b, n in shares]
            orbits.update(found)
        return Family(tuple(itertools.chain(*parts)), orbits)

    def only(self, members: Iterable[int]) -> Family:
        return Family(self.cells, {member: self.orbits[member] for member in members})


def of_sizes(cells: Cells, within: int, sizes: Iterable[int]) -> Family:
    """The subsets of `within` that have one of these sizes."""
    size = within.bit_count()
    orbits = {prefixes(within)[c]: math.comb(size, c) for c in sizes if c <= size}
    return Family(split(cells, [within]), orbits)
