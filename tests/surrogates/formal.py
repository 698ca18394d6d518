"""Evaluates the library's formal definitions at floating-point values, which are exact numbers."""

import functools

import numpy as np
from flint import fmpq

from proofs.language import intervals
from proofs.language.evaluate import evaluate
from proofs.language.parser import parse
from proofs.language.symbolic import Poly


def exact(number):
    return "({}/{})".format(*float(number).as_integer_ratio())


def table(values, start=1):
    """An array as a function, whose indices count from `start`."""
    values = np.asarray(values)
    starts = np.broadcast_to(start, values.ndim)

    def cases(part, depth):
        if part.ndim == 0:
            return str(part) if part.dtype.kind == "i" else exact(part)
        return f"({choice(list(enumerate(part, starts[depth])), depth)})"

    def choice(pairs, depth):
        if len(pairs) == 1:
            return cases(np.asarray(pairs[0][1]), depth + 1)
        low, high = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
        return f"({choice(low, depth)}) if i{depth} < {high[0][0]} else ({choice(high, depth)})"

    names = ", ".join(f"i{depth}" for depth in range(values.ndim))
    return f"(lambda {names}: {cases(values, 0)})"


def subset(row):
    members = [str(j) for j, held in enumerate(row, 1) if held]
    return "{" + ", ".join(members) + "}" if members else "set()"


def by_set(values, labels):
    """A function of sets, from its values in the order of their bit masks."""
    mask = f"sum(2**(j - 1) for j in labels({labels}) if j in X)"
    cases = " + ".join(f"({exact(v)} if {mask} == {i} else 0)" for i, v in enumerate(values))
    return f"(lambda X: {cases})"


def value(text, definitions):
    found = evaluate(parse(text, definitions))
    if isinstance(found, Poly):
        found = intervals.bounds(found)[0]
    return int(found.p) / int(found.q) if isinstance(found, fmpq) else found


def evaluator(definitions):
    return functools.partial(value, definitions=definitions)
