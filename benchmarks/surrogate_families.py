"""Polyhedral surrogates from the literature, and random ones, as the text of their files."""

import itertools
import json
import random
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

Loss = Callable[[int, int], object]  # of an outcome and a report
HALF = Fraction(1, 2)


def names(count: int) -> list[str]:
    return [f"u{i}" for i in range(count)]


def file(d: int, loss: Loss, formulas: Sequence[str], link: Mapping[int, str]) -> str:
    """The reports are the keys of the link."""
    lines = [f"variables = {names(d)}", "[target]", f"reports = {sorted(link)}"]
    for y in range(len(formulas)):
        lines.append(f"loss.{y} = {json.dumps([str(loss(y, r)) for r in sorted(link)])}")
    lines += ["[surrogate]", *(f'{y} = "{text}"' for y, text in enumerate(formulas))]
    return "\n".join([*lines, "[link]", *(f'{r} = "{text}"' for r, text in link.items())])


def zero_one(y: int, r: int) -> Fraction:
    """The report -1 abstains."""
    return HALF if r < 0 else Fraction(y != r)


def encoded(codes: Sequence[Sequence[int]], threshold: str = "1/2") -> str:
    """Binary encoded predictions, with abstention."""
    d = len(codes[0])
    margins = [", ".join(f"{s} * u{i}" for i, s in enumerate(code)) for code in codes]
    link = {y: f"min({m}) > {threshold}" for y, m in enumerate(margins)}
    return file(d, zero_one, [f"max(0, 1 - min({m}))" for m in margins], link | {-1: "True"})


def parity(threshold: str = "1/2") -> str:
    signs = itertools.product((1, -1), repeat=3)
    return encoded([(a, b, c, a * b * c) for a, b, c in signs], threshold)


def random_code(seed: int) -> str:
    return encoded(random.Random(seed).sample(list(itertools.product((1, -1), repeat=4)), 8))


def multiclass(kind: str, classes: int, abstain: bool = False) -> str:
    """In four variables: with five classes, the scores add up to zero."""
    scores = [*names(4), f"(-{' - '.join(names(4))})"][:classes]
    if kind == "llw":
        scores[-1] = f"(-{' - '.join(scores[:-1])})"
    formulas, link = [], {}
    for y, own in enumerate(scores):
        others = scores[:y] + scores[y + 1 :]
        best = f"max({', '.join(others)})"
        formulas.append(
            {
                "cs": f"max(0, 1 + {best} - {own})",
                "ww": " + ".join(f"max(0, 1 + {u} - {own})" for u in others),
                "llw": " + ".join(f"max(0, 1 + {u})" for u in others),
            }[kind]
        )
        link[y] = f"{own} >= {best}" + " + 1/2" * abstain
    return file(4, zero_one, formulas, link | ({-1: "True"} if abstain else {}))


def top_two() -> str:
    """The top-2 hinge that embeds the top-2 loss, on four classes."""
    pairs, scores = list(itertools.combinations(range(4), 2)), names(4)
    sums = [
        f"({' + '.join(part)} + {size - 2}) / {size}"
        for size in (3, 4)
        for part in itertools.combinations(scores, size)
    ]
    formulas = [f"max({', '.join(scores + sums)}) - {u}" for u in scores]
    link = {
        r: f"min(u{i}, u{j}) >= max({', '.join(f'u{k}' for k in range(4) if k not in (i, j))})"
        for r, (i, j) in enumerate(pairs)
    }
    return file(4, lambda y, r: int(y not in pairs[r]), formulas, link)


def lovasz(jaccard: bool) -> str:
    """The Lovász hinge on three labels, for the Jaccard or the Hamming loss. A set is its bits."""

    def loss(y: int, r: int) -> Fraction:
        return Fraction((y ^ r).bit_count(), (y | r).bit_count() or 1 if jaccard else 1)

    def chain(y: int, order: Sequence[int]) -> str:
        wrong = [0, *itertools.accumulate(1 << i for i in order)]
        steps = [loss(y, y ^ b) - loss(y, y ^ a) for a, b in itertools.pairwise(wrong)]
        hinges = [f"max(0, 1 {'-' if y >> i & 1 else '+'} u{i})" for i in order]
        return " + ".join(f"{step} * {hinge}" for step, hinge in zip(steps, hinges, strict=True))

    orders = list(itertools.permutations(range(3)))
    formulas = [f"max({', '.join(chain(y, order) for order in orders)})" for y in range(8)]
    link = {
        r: " and ".join(f"u{i} {'>=' if r >> i & 1 else '<'} 0" for i in range(3)) for r in range(8)
    }
    return file(3, loss, formulas, link)


def random_surrogate(seed: int, pieces: int = 3, loss: Loss = zero_one) -> str:
    """Eight outcomes in four variables, each a maximum of 0 and of random affine functions."""
    rng = random.Random(seed)

    def piece() -> str:
        return " + ".join(
            [*(f"{rng.randint(-3, 3)} * {u}" for u in names(4)), str(rng.randint(1, 3))]
        )

    formulas = [f"max(0, {', '.join(piece() for _ in range(pieces))})" for _ in range(8)]
    return file(4, loss, formulas, {r: f"{piece()} <= 0" for r in range(7)} | {7: "True"})


def random_calibrated(seed: int) -> str:
    """A hinge in one variable plus a random surrogate in the other three, for a binary target."""
    rng = random.Random(seed)

    def piece() -> str:
        terms = (f"{rng.randint(-3, 3)} * {u}" for u in names(4)[1:])
        return " + ".join([*terms, str(rng.randint(1, 3))])

    formulas = [
        f"max(0, 1 {'+-'[y % 2]} u0) + max(0, {piece()}, {piece()}, {piece()})" for y in range(8)
    ]
    return file(4, lambda y, r: int(y % 2 != r), formulas, {0: "u0 < 1/3", 1: "True"})


FAMILIES: dict[str, Callable[[], str]] = {
    "binary-encoded": lambda: encoded(list(itertools.product((1, -1), repeat=3))),
    "parity": parity,
    "parity-bad-link": lambda: parity("1"),
    "random-code": lambda: random_code(0),
    "lovasz-jaccard": lambda: lovasz(True),
    "lovasz-hamming": lambda: lovasz(False),
    "crammer-singer-4": lambda: multiclass("cs", 4),
    "crammer-singer-abstain-5": lambda: multiclass("cs", 5, abstain=True),
    "weston-watkins-5": lambda: multiclass("ww", 5),
    "lee-lin-wahba-5": lambda: multiclass("llw", 5),
    "top-2": top_two,
    "random": lambda: random_surrogate(0),
    "random-6-pieces": lambda: random_surrogate(1, 5),
    # One report is best on every outcome, so some link works and all the cells must be listed.
    "random-all-cells": lambda: random_surrogate(0, loss=lambda y, r: r),
    "random-calibrated": lambda: random_calibrated(0),
}
