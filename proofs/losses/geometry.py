"""The cells of a loss: which reports are needed, and how their cells meet. All exact."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from solvers.exact_programs import Program
from solvers.polyhedra import inner

Rows = Sequence[Sequence[fmpq]]  # one an outcome
Point = list[fmpq]
Weights = dict[int, fmpq]


def risks(rows: Rows, p: Point) -> list[fmpq]:
    support = [y for y, mass in enumerate(p) if mass]
    product = fmpq_mat([[p[y] for y in support]]) * fmpq_mat([rows[y] for y in support])
    return list(product.entries())


def optimal(rows: Rows, p: Point) -> list[int]:
    values = risks(rows, p)
    least = min(values)
    return [r for r, value in enumerate(values) if value == least]


class Ranks(NamedTuple):
    rank: int
    affine: int  # the dimension of the affine hull of the columns
    contrast: int  # as `contrast_rank`


def ranks(matrix: fmpq_mat) -> Ranks:
    """One elimination gives the rank, and few columns with the same affine hull as all."""
    (echelon, rank), height, width = matrix.rref(), matrix.nrows(), matrix.ncols()
    spanning: list[int] = []
    for j in range(width):
        if len(spanning) < rank and echelon[len(spanning), j]:
            spanning.append(j)
    # A column is in the affine hull of the pivots if its coefficients add up to 1.
    sums = (fmpq_mat([[1] * height]) * echelon).entries()
    spanning += [j for j in range(width) if sums[j] != 1][:1]
    if len(spanning) < width:
        matrix = fmpq_mat([[matrix[y, j] for j in spanning] for y in range(height)])
    # Shift the columns so that the first is all ones.
    shift = fmpq_mat([[1 - matrix[y, 0]] for y in range(height)]) * fmpq_mat([[1] * len(spanning)])
    return Ranks(int(rank), len(spanning) - 1, int((matrix + shift).rank()) - 1)


def contrast_rank(rows: Rows, outcomes: Sequence[int], reports: Sequence[int]) -> int:
    """The rank of the differences of these columns together with the all-ones vector, minus 1."""
    first, *rest = reports
    lines = [[fmpq(1), *(rows[y][r] - rows[y][first] for r in rest)] for y in outcomes]
    return int(fmpq_mat(lines).rank()) - 1


def subspace_bound(rows: Rows, p: Point) -> int:
    """|supp p| - mu - 1. The two-sided directions keep the total, the support and every tie."""
    return contrast_rank(rows, [y for y, mass in enumerate(p) if mass], optimal(rows, p))


@dataclass
class Reports:
    needed: dict[int, Weights]  # a distribution at which it beats all other needed reports
    redundant: dict[int, Weights]  # a mixture of needed reports that is no worse on any outcome


def sort_reports(rows: Rows) -> Reports:
    """Of equal columns, the first is kept."""
    needed: dict[int, Weights] = {}
    best = [[r for r, x in enumerate(row) if x == least] for row in rows for least in [min(row)]]
    alone = {tied[0] for tied in best if len(tied) == 1}  # these equal no other column
    first: dict[int | str, int] = {}
    for r, column in enumerate(zip(*rows, strict=True)):
        first.setdefault(r if r in alone else str(column), r)  # text is far quicker to hash
    kept = list(first.values())
    for y, tied in enumerate(map(set(kept).intersection, best)):
        if len(tied) == 1:
            needed.setdefault(tied.pop(), {y: fmpq(1)})
    for r in [r for r in kept if r not in needed]:
        others = [c for c in kept if c != r]
        margin, p, _ = _contest(rows, r, others) if others else (fmpq(1), {0: fmpq(1)}, {})
        if margin > 0:
            needed[r] = p
        else:
            kept.remove(r)
    redundant = {r: _contest(rows, r, kept)[2] for r in range(len(rows[0])) if r not in needed}
    return Reports(dict(sorted(needed.items())), redundant)


def _contest(rows: Rows, report: int, others: list[int]) -> tuple[fmpq, Weights, Weights]:
    """The value and the strategies of the game in which an outcome is to favour this report."""
    gains = [[row[c] - row[report] for c in others] for row in rows]
    shift = 1 - min(map(min, gains))
    program = Program([[gain + shift for gain in line] for line in gains], [1] * len(rows))
    solution = program.maximise([1] * len(others))
    assert solution  # the entries are positive
    total, mixture, masses = solution
    p = {y: mass / total for y, mass in enumerate(masses) if mass}
    weights = {c: weight / total for c, weight in zip(others, mixture, strict=True) if weight}
    return 1 / total - shift, p, weights


def path(rows: Rows, needed: Sequence[int]) -> tuple[list[int], list[fmpq]] | None:
    """The order of the cells, if they form a path, and the factors that show it.

    With d_i the difference of consecutive columns, d_(i+1) - factor_i d_i is nonnegative and not
    zero. So inside the simplex the risks fall and then rise, and only neighbours tie. The first
    cell holds a corner of the simplex, where the losses rise along the path.
    """
    for order in dict.fromkeys(tuple(sorted(needed, key=row.__getitem__)) for row in rows):
        steps = ([row[b] - row[a] for row in rows] for a, b in pairwise(order))
        factors = []
        for before, after in pairwise(steps):
            pairs = list(zip(before, after, strict=True))
            factor = min((b / a for a, b in pairs if a > 0), default=fmpq(0))
            rest = [b - factor * a for a, b in pairs]
            if factor <= 0 or min(rest) < 0 or not any(rest):
                break
            factors.append(factor)
        else:
            return list(order), factors
    return None


def _meeting(rows: Rows, needed: Sequence[int], a: int, b: int) -> Point | None:
    """A distribution of full support at which both reports are optimal."""
    lines = [[row[a] - row[c] for row in rows] for c in needed if c != a]
    lines += [[row[b] - row[a] for row in rows], [fmpq(1)] * len(rows)]
    # The point is x + t, with a last unknown t that is to be positive.
    program = Program([[*line, sum(line)] for line in lines], [0] * (len(lines) - 1) + [1])
    solution = program.maximise([0] * len(rows) + [1])
    if not (solution and solution.value):
        return None
    return [x + solution.value for x in solution.point[:-1]]


def branching(rows: Rows, needed: Sequence[int]) -> list[tuple[int, int, Point]]:
    """Three pairs of cells that meet inside the simplex and form a star or a triangle.

    Cells that form no path have one: a wall with no third cell on it cuts the simplex in two.
    """
    found: list[tuple[int, int, Point]] = []
    for index, a in enumerate(needed):
        for b in needed[index + 1 :]:
            if point := _meeting(rows, needed, a, b):
                found.append((a, b, point))
                for centre in (a, b):
                    if len(star := [edge for edge in found if centre in edge[:2]]) == 3:
                        return star
    return found


def polygon(rows: Rows, report: int) -> list[Point]:
    """With three outcomes, the corners of a cell in order around it."""
    corners = [[fmpq(int(i == j)) for j in range(3)] for i in range(3)]
    for other in range(len(rows[0])):
        normal = [row[other] - row[report] for row in rows]
        sides = [(p, inner(p, normal)) for p in corners]
        corners = []
        for (p, s), (q, t) in zip(sides, sides[1:] + sides[:1], strict=True):
            if s >= 0:
                corners.append(p)
            if s * t < 0:
                corners.append([(s * b - t * a) / (s - t) for a, b in zip(p, q, strict=True)])
    return [list(corner) for corner in dict.fromkeys(map(tuple, corners))]
