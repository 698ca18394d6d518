"""The worst target regret at each level of source regret, exactly."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from flint import fmpq

from proofs.losses.geometry import Point, Rows, risks
from solvers.exact_programs import Numbers, Program
from solvers.polyhedra import inner


class Corner(NamedTuple):
    """At `point`, `report` has a source regret of at most x and a target regret of at least y."""

    x: fmpq
    y: fmpq
    report: int
    point: Point


def regret(rows: Rows, p: Point, report: int) -> fmpq:
    values = risks(rows, p)
    return values[report] - min(values)


def _permutations(count: int) -> Iterator[list[int]]:
    """Guesses at symmetries: of plain labels, and of sets listed by size or in binary."""
    if count > 1:
        yield from ([1, 0, *range(2, count)], [*range(1, count), 0], list(range(count))[::-1])
    labels = count.bit_length() - 1
    if count == 1 << labels and labels > 1:
        binary = [tuple(i for i in range(labels) if code >> i & 1) for code in range(count)]
        for sets in (binary, sorted(binary, key=lambda members: (len(members), members))):
            position = {members: index for index, members in enumerate(sets)}
            for move in ([1, 0, *range(2, labels)], [*range(1, labels), 0]):
                yield [position[tuple(sorted(move[i] for i in members))] for members in sets]


def distinct_pairs(source: Rows, target: Rows) -> list[tuple[int, int]]:
    """A pair of reports from each orbit, under those guesses that both losses are seen to obey."""
    count = len(source[0])
    moves = [
        move
        for move in (_permutations(count) if len(source) == count else ())
        if all(
            [rows[move[y]][r] for r in move] == rows[y]
            for rows in (source, target)
            for y in range(count)
        )
    ]
    seen, pairs = set(), []
    for b, c in product(range(count), repeat=2):
        if (b, c) not in seen:
            pairs.append((b, c))
            seen.add((b, c))
            orbit = [(b, c)]
            for first, second in orbit:
                new = {(move[first], move[second]) for move in moves} - seen
                seen |= new
                orbit += new
    return pairs


class _Frontiers:
    """For one report b: how far behind a rival it can be, in terms of its source regret."""

    def __init__(self, source: Rows, target: Rows, report: int) -> None:
        self.source, self.target, self.report = source, target, report
        # The unknowns are the distribution, and a bound on the source regret.
        lines: list[Numbers] = [
            [*(row[report] - row[c] for row in source), fmpq(-1)] for c in range(len(source[0]))
        ]
        lines += [[1] * len(source) + [0], [-1] * len(source) + [0]]
        limits: Numbers = [0] * len(source[0]) + [1, -1]
        self.program = Program(lines, limits)
        solution = self.program.maximise([0] * len(source) + [-1])
        assert solution  # the regret is bounded below
        self.least = Program([*lines, [0] * len(source) + [1]], [*limits, -solution.value])

    def against(self, rival: int) -> list[Corner]:
        """The corners of a concave function. It stays level after the last."""
        gains = [row[self.report] - row[rival] for row in self.target]

        def best(program: Program, slope: fmpq) -> Corner:
            solution = program.maximise([*gains, -slope])
            assert solution
            p = solution.point[:-1]
            return Corner(regret(self.source, p, self.report), inner(p, gains), self.report, p)

        return frontier(best(self.least, fmpq(0)), lambda slope: best(self.program, slope))


def frontier(
    first: Corner, touching: Callable[[fmpq], Corner], floor: Sequence[Corner] = ()
) -> list[Corner]:
    """The corners of a concave function, from the points at which lines of given slopes touch it.

    Corners that the curve `floor` hides may be left out.
    """
    done, waiting = [first], [touching(fmpq(0))]
    while waiting:
        left, right = done[-1], waiting[-1]
        if right.y <= left.y:
            waiting.pop()
            continue
        slope = (right.y - left.y) / (right.x - left.x)
        middle = left if floor and right.y <= height(floor, left.x)[0] else touching(slope)
        if middle.y - slope * middle.x > left.y - slope * left.x:
            waiting.append(middle)
        else:
            done.append(waiting.pop())
    return done


def _at(corners: Sequence[Corner], x: fmpq) -> Corner:
    for left, right in pairwise(corners):
        if x <= right.x:
            t = (x - left.x) / (right.x - left.x)
            p = [a + t * (b - a) for a, b in zip(left.point, right.point, strict=True)]
            return Corner(x, left.y + t * (right.y - left.y), left.report, p)
    return corners[-1]._replace(x=x)


def height(corners: Sequence[Corner], x: fmpq) -> tuple[fmpq, fmpq]:
    """The value at x, and the slope to the right of it."""
    for left, right in pairwise(corners):
        if x < right.x:
            slope = (right.y - left.y) / (right.x - left.x)
            return left.y + slope * (x - left.x), slope
    return corners[-1].y, fmpq(0)


def envelope(curves: Sequence[list[Corner]]) -> list[Corner]:
    """The largest of the curves, from left to right. It jumps where a higher one begins."""
    top, x = max(curve[-1].y for curve in curves), fmpq(0)
    found: list[Corner] = []
    leader: list[Corner] = []
    while not found or found[-1].y < top:
        lines = [(*height(curve, x), curve) for curve in curves if curve[0].x <= x]
        before = [_at(leader, x)] if leader else []
        y, slope, leader = max(lines, key=lambda line: line[:2])
        for corner in [*before, _at(leader, x)]:
            _extend(found, corner)
        curves = [curve for curve in curves if curve is leader or curve[-1].y > y]
        # A concave curve lies below its tangent, so none overtakes before its tangent does.
        events = [x + (y - level) / (rate - slope) for level, rate, _ in lines if rate > slope]
        events += [curve[0].x for curve in curves] + [corner.x for corner in leader]
        x = min((event for event in events if event > x), default=x)
    return found


def _extend(corners: list[Corner], c: Corner) -> None:
    if corners and corners[-1][:2] == c[:2]:
        return
    if len(corners) > 1:
        a, b = corners[-2:]
        if (b.y - a.y) * (c.x - b.x) == (c.y - b.y) * (b.x - a.x):
            corners.pop()
    corners.append(c)


def worst_curve(source: Rows, target: Rows, pairs: Sequence[tuple[int, int]]) -> list[Corner]:
    """The corners, from source regret 0 to where the curve reaches its greatest value."""
    curves, frontiers = [], None
    for report, rival in pairs:
        if frontiers is None or frontiers.report != report:
            frontiers = _Frontiers(source, target, report)
        curves.append(frontiers.against(rival))
    return envelope(curves)
