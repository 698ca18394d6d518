"""The vertices of the cells of a loss matrix: all of them exactly, or some by a random walk."""

import random
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from flint import fmpq, fmpq_mat

from solvers.polyhedra import Allowance, Point, Polyhedron, TooLarge

Rows = Sequence[Sequence[fmpq]]  # one an outcome
_TOLERANCE = 1e-10


def envelopes(
    count: int, columns: Iterable[Sequence[fmpq]], allowance: Allowance
) -> Iterator[Polyhedron]:
    """What lies under the least risk of the columns so far, in p[1:] and the risk."""
    body = Polyhedron.space(count, allowance).cut([1, *[-1] * (count - 1)])
    for y in range(1, count):
        body = body.cut([*[0] * y, 1])
    for first, *rest in columns:
        body = body.cut([first, *(x - first for x in rest), -1])
        yield body


def distribution_at(vertex: Point) -> Point:
    """Of a vertex of an envelope."""
    return (1 - sum(vertex[:-1], fmpq(0)), *vertex[:-1])


def all_vertices(rows: Rows, work: int) -> list[list[fmpq]] | None:
    """None if they take more than that work to list."""
    try:
        (body,) = deque(envelopes(len(rows), zip(*rows, strict=True), Allowance(work)), maxlen=1)
    except TooLarge:
        return None
    return [list(distribution_at(vertex)) for vertex in body.vertices()]


def vertex_at(rows: Rows, support: Sequence[int], tied: Sequence[int]) -> list[fmpq] | None:
    """The distribution on `support` at which as many reports tie, if there is exactly one."""
    system = [[rows[y][r] - rows[y][tied[0]] for y in support] for r in tied[1:]]
    target = fmpq_mat(len(support), 1, [0] * len(system) + [1])
    try:
        masses = fmpq_mat([*system, [1] * len(support)]).solve(target).entries()
    except ZeroDivisionError:
        return None
    found = dict(zip(support, masses, strict=True))
    return [found.get(y, fmpq(0)) for y in range(len(rows))] if min(masses) >= 0 else None


def walk(
    losses: Any, weights: Sequence[int], chance: random.Random, steps: int
) -> Iterator[tuple[int, list[int], list[int]]]:
    """Floating-point pivots that favour vertices with a heavy support.

    Outcomes and then reports have the `weights`. Each step yields the smaller of the weights of
    the support and of the optimal reports, with the outcomes and reports of the basis.
    """
    import numpy as np

    count, reports = losses.shape
    # For a positive score matrix G, the vertices of {x >= 0: G x <= 1} are ours, up to scale.
    scaled = 2 - (losses - losses.min()) / (np.ptp(losses) or 1)
    table = np.hstack([scaled.T, np.ones((reports, 1))])
    inside, outside = np.arange(count, count + reports), np.arange(count)
    weight = np.array(weights)
    gain = np.where(np.arange(count + reports) < count, np.sqrt(weight), -np.sqrt(weight))
    heat, noise = chance.uniform(0.3, 2), np.random.default_rng(chance.getrandbits(32))
    last = -1
    for _ in range(steps):
        usable = table[:, :-1] > 1e-8
        ratios = np.where(usable, table[:, -1:] + 1e-13 * noise.random((reports, 1)), np.inf)
        leaving = (ratios / np.where(usable, table[:, :-1], 1)).argmin(0)
        scores = gain[outside] - gain[inside[leaving]] + heat * noise.gumbel(size=count)
        scores[~usable.any(0)] = -np.inf
        if last >= 0 and count > 1:
            scores[last] = -np.inf
        last = int(scores.argmax())
        i = leaving[last]
        if not usable[i, last]:
            return
        pivot, column = table[i, last], table[:, last].copy()
        table[:, last], table[i, last], column[i] = 0, 1, 0
        table[i] /= pivot
        table -= np.outer(column, table[i])
        inside[i], outside[last] = outside[last], inside[i]
        positive = table[:, -1] > _TOLERANCE
        support = weight[inside[positive & (inside < count)]].sum()
        optimal = weight[count:].sum() - weight[inside[positive & (inside >= count)]].sum()
        basis = sorted(inside[inside < count].tolist())
        yield (
            int(min(support, optimal)),
            basis,
            sorted((outside[outside >= count] - count).tolist()),
        )
