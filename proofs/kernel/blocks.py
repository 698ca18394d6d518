"""The rank and the definiteness of a matrix that permutations of the labels leave unchanged.

This trusts the block diagonalisation in Schrijver, "New code upper bounds from the Terwilliger
algebra and semidefinite programming", IEEE Transactions on Information Theory 51, 2005. Up to
positive scaling of their rows and columns, the blocks are the matrix in an orthonormal basis.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from operator import mul, sub

from flint import fmpq, fmpq_mat

from proofs.kernel.orbits import Family, prefixes

Entry = Callable[[int, int], int | fmpq]
Blocks = Iterator[tuple[int, fmpq_mat]]  # each with the number of times that it occurs


def blocks(entry: Entry, rows: Family, columns: Family, cells: Sequence[int]) -> Blocks:
    """Whatever keeps the `cells` must keep both families, and leave `entry` unchanged.

    Only the n labels of the largest cell are permuted. A row or a column is then its part outside
    that cell, and the number of its labels inside.
    """
    moved = max(cells, key=int.bit_count, default=0)
    lowest, n = prefixes(moved), moved.bit_count()
    kept = [b - a for a, b in itertools.pairwise(prefixes(sum(cells) - moved))]
    down, across = (
        [
            (member & ~moved, (member & moved).bit_count())
            for member in sorted(f.fixing(kept).orbits)
        ]
        for f in (rows, columns)
    )

    def differences(a: int, i: int, b: int, j: int) -> tuple[list[int], int]:
        """The forward differences in t = |A ∩ B| at t = 0, and their common denominator."""
        row, least = a | lowest[i], max(0, i + j - n)  # a smaller t is impossible, and counts as 0
        values = [0] * least + [
            entry(row, b | lowest[t] | lowest[i + j - t] - lowest[i])
            for t in range(least, min(i, j) + 1)
        ]
        whole, scale = fmpq_mat([values]).numer_denom()
        line, found = list(map(int, whole.entries())), []
        while line:
            found.append(line[0])
            line = list(map(sub, line[1:], line))
        return found, int(scale)

    y = {(row, column): differences(*row, *column) for row in down for column in across}
    for k in range(n // 2 + 1):
        sizes = range(k, n - k + 1)
        right = {j: [math.comb(n - k - u, j - u) for u in range(k, j + 1)] for j in sizes}
        left = {i: [math.comb(n - 2 * k, m) * c for m, c in enumerate(right[i])] for i in sizes}
        here, there = ([index for index in side if index[1] in sizes] for side in (down, across))
        entries = []
        for row, column in itertools.product(here, there):
            found, scale = y[row, column]
            weights = map(mul, left[row[1]], right[column[1]])
            entries.append(fmpq(sum(map(mul, found[k:], weights)), scale))
        times = math.comb(n, k) - (math.comb(n, k - 1) if k else 0)
        yield times, fmpq_mat(len(here), len(there), entries)


def rank(parts: Blocks) -> int:
    return sum(times * int(block.rank()) for times, block in parts)


def is_positive(parts: Blocks, strictly: bool) -> bool:
    """Of the quadratic form of a matrix whose rows and columns are one family.

    A symmetric G has no negative eigenvalue exactly when det(x + G) has no negative coefficient.
    """
    for _, block in parts:
        coefficients = (-block - block.transpose()).charpoly().coeffs()
        if min(coefficients) < 0 or (strictly and coefficients[0] == 0):
            return False
    return True
