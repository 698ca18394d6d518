"""Maximises Σ_r worth[r, hash_r(B)] over the sets B.

Row r of `orders` lists the labels 1..s from first to last, and then 0, the hash of the empty set.
"""

import numpy as np
from numpy.typing import NDArray

from surrogates.arrays import Floats, Integers, Sets


def all_scores(worth: Floats, orders: Integers) -> Floats:
    """The sum at every B, for each table in `worth`, in O(M·s + s·2^s) and not O(M·2^s).

    The hash of B stands at place t or later exactly when B lies within the labels from place t on.
    So each order adds s + 1 steps in worth, each to all subsets of one tail. The steps are gathered
    at their tails, and passed down to the subsets one label at a time.
    """
    labels = orders.shape[1] - 1
    tails = ((1 << orders) >> 1)[:, ::-1].cumsum(axis=1)[:, ::-1].ravel()
    in_order = (orders + np.arange(0, orders.size, labels + 1)[:, None]).ravel()
    scores = np.empty((1 << labels, len(worth)))
    for column, table in enumerate(worth):
        steps = np.diff(table.ravel()[in_order].reshape(orders.shape), axis=1, prepend=0)
        scores[:, column] = np.bincount(tails, steps.ravel(), len(scores))
    for label in range(labels):
        halves = scores.reshape(len(scores) >> label + 1, 2, len(worth) << label)
        halves[:, 0] += halves[:, 1]
    return np.ascontiguousarray(scores.T)


def local_search(worth: Floats, orders: Integers, places: NDArray[np.int32]) -> Sets:
    """A set that no added or dropped label improves. places[j, r] is the place of j in order r.

    It starts from the best set that consists of the labels that score highest alone.
    """
    every, labels = np.arange(len(orders)), len(places) - 1
    at_place = np.take_along_axis(worth, orders, axis=1)
    alone, places = np.ascontiguousarray(worth.T[1:]), places[1:]
    ranking = np.argsort(-alone.sum(axis=1), kind="stable")
    leading = at_place[every, np.minimum.accumulate(places[ranking])].sum(axis=1)
    found = np.zeros(labels, dtype=bool)
    found[ranking[: np.argmax([at_place[:, -1].sum(), *leading])]] = True
    noise = 1e-12 * np.abs(at_place).max() * len(orders)
    while True:
        held = places[found]
        first = held.min(axis=0, initial=labels)
        second = np.where(held == first, labels, held).min(axis=0, initial=labels)
        now = at_place[every, first]
        gains = np.einsum("jr,jr->j", alone - now, places < first)
        gains += np.bincount(orders[every, first], at_place[every, second] - now, labels + 1)[1:]
        if not gains.max() > noise:
            return found
        found[gains.argmax()] ^= True
