"""The curve of `transfer` for symmetric losses, by linear programs on orbits.

A report B and a rival C cut the labels into four classes. Averaging a distribution over the
permutations that keep these changes neither risk and raises no regret of B. So each pair needs only
the distributions that are even on orbits, and the pairs themselves count only up to their classes.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

from flint import fmpq

from proofs.losses.regret_curve import Corner, envelope, frontier, height
from proofs.losses.symmetric.listing import OrbitMasses
from proofs.losses.symmetric_loss import Counts, SymmetricLoss, orbit_size, orbits
from solvers.exact_programs import Numbers, Program, Solution
from solvers.polyhedra import inner


class Pair:
    """`classes` are the sizes of B ∩ C, B − C, C − B and the rest."""

    def __init__(self, source: SymmetricLoss, target: SymmetricLoss, classes: Counts, index: int):
        self.source, self.classes, self.index, self.orbits = source, classes, index, orbits(classes)
        both, first, second, _ = classes
        self.report, self.rival = (both, first, 0, 0), (both, 0, second, 0)

        def column(loss: SymmetricLoss, side: int) -> list[fmpq]:
            size = both + classes[side]
            return [loss.table[sum(a)][size][a[0] + a[side]] for a in self.orbits]

        self._own = column(source, 1)
        self.gains = [b - c for b, c in zip(column(target, 1), column(target, 2), strict=True)]
        # For an orbit of reports: by how much B is worse under the source. Few are ever needed.
        self._leads: dict[Counts, list[fmpq]] = {
            self.rival: [b - c for b, c in zip(self._own, column(source, 2), strict=True)]
        }
        self._rows: dict[int, list[fmpq]] = {}

    def masses(self, point: Sequence[fmpq]) -> OrbitMasses:
        return OrbitMasses(
            self.classes, {a: m for a, m in zip(self.orbits, point, strict=True) if m}
        )

    @cached_property
    def ceiling(self) -> list[Corner]:
        """A concave curve above the frontier: only the rival counts toward the source regret."""
        hull: list[Corner] = []
        for x, drop in sorted(zip(self._leads[self.rival], (-g for g in self.gains), strict=True)):
            if hull and -drop <= hull[-1].y:
                continue
            while len(hull) > 1:
                a, b = hull[-2:]
                if (b.y - a.y) * (x - b.x) > (-drop - b.y) * (b.x - a.x):
                    break
                hull.pop()
            hull.append(Corner(x, -drop, self.index, []))
        return hull

    def _regret(self, point: Sequence[fmpq]) -> tuple[fmpq, Counts]:
        """The source regret of B, and an orbit of optimal reports."""
        risks, own = [fmpq(0)] * len(self.orbits), fmpq(0)
        for a, mass in enumerate(point):
            if mass:
                if a not in self._rows:
                    mean, outcome = self.source.mean, self.orbits[a]
                    self._rows[a] = [mean(self.classes, outcome, d) for d in self.orbits]
                risks = [risk + mass * x for risk, x in zip(risks, self._rows[a], strict=True)]
                own += mass * self._own[a]
        least, best = min(zip(risks, self.orbits, strict=True))
        return own - least, best

    def _solved(
        self, costs: Numbers, lines: list[Numbers], limits: Numbers, enough: Callable[[fmpq], bool]
    ) -> tuple[Solution, fmpq]:
        """The unknowns are masses and a bound on the source regret. Returns that regret too.

        The reports that it is measured against are added as solutions call for them.
        """
        while True:
            leads: list[Numbers] = [[*lead, -1] for lead in self._leads.values()]
            solution = Program(leads + lines, [*[0] * len(leads), *limits]).maximise(costs)
            assert solution  # each of these programs has a point, and bounded masses
            if enough(solution.value):
                return solution, fmpq(0)
            regret, best = self._regret(solution.point[:-1])
            if regret <= solution.point[-1]:
                return solution, regret
            means = (self.source.mean(self.classes, a, best) for a in self.orbits)
            self._leads[best] = [own - mean for own, mean in zip(self._own, means, strict=True)]

    def frontier(self, floor: Sequence[Corner]) -> list[Corner]:
        """Exact wherever it rises above the floor."""
        count = len(self.orbits)
        total: list[Numbers] = [[1] * count + [0], [-1] * count + [0]]

        def solved(costs: Numbers, cap: fmpq | None = None) -> Corner:
            lines, limits = ([], []) if cap is None else ([[0] * count + [1]], [cap])
            found, x = self._solved(costs, [*total, *lines], [1, -1, *limits], lambda _: False)
            p = found.point[:-1]
            return Corner(x, inner(p, self.gains), self.index, p)

        first = solved([*self.gains, 0], solved([0] * count + [-1]).x)
        return frontier(first, lambda slope: solved([*self.gains, -slope]), floor)

    def multipliers(self, worst: fmpq) -> dict[Counts, fmpq]:
        """Weights of single reports, by orbit, whose leads over B cover each gain above `worst`."""
        excess = [gain - worst for gain in self.gains]
        sides = list(zip(self._leads[self.rival], excess, strict=True))
        factor = max((e / lead for lead, e in sides if lead > 0 and e > 0), default=fmpq(0))
        if all(e <= factor * lead for lead, e in sides):
            return {self.rival: factor}
        lines: list[Numbers] = [[1] * len(excess) + [0], [0] * len(excess) + [1]]
        found, _ = self._solved([*excess, 0], lines, [1, 0], lambda value: value == 0)
        weights = zip(self._leads, found.multipliers, strict=False)
        return {d: weight / orbit_size(self.classes, d) for d, weight in weights if weight}


def worst_curve(source: SymmetricLoss, target: SymmetricLoss) -> tuple[list[Pair], list[Corner]]:
    """The pairs of reports, and the corners. Each corner has the index of its pair."""
    size = source.size
    every = [(*c, size - sum(c)) for c in orbits((size,) * 3) if sum(c) <= size]
    pairs = [Pair(source, target, classes, index) for index, classes in enumerate(every)]
    # The curve starts at 0: some report is optimal for the empty outcome, and is its own rival.
    best = min(range(size + 1), key=lambda j: source.table[0][j][0])
    start = pairs[every.index((best, 0, 0, size - best))]
    curve = [Corner(fmpq(0), fmpq(0), start.index, [fmpq(not any(a)) for a in start.orbits])]
    curves = [curve]
    for pair in sorted(pairs, key=lambda pair: height(pair.ceiling, fmpq(0))[0], reverse=True):
        if not _below(pair.ceiling, curve) and not _below(found := pair.frontier(curve), curve):
            curves.append(found)
            curve = envelope(curves)
    return pairs, curve


def _below(concave: Sequence[Corner], curve: Sequence[Corner]) -> bool:
    return all(height(concave, c.x)[0] <= c.y for c in curve if c.x >= concave[0].x) and all(
        c.y <= height(curve, c.x)[0] for c in concave if c.x >= 0
    )
