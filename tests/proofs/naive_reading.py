"""What a statement says, read from its text with none of the product's code.

Python runs the text, after each name has been given a number so that it cannot fold any two. Every
domain is finite here. A space of real functions is stood in for by a few of its members, so the
statements may ask only such things of a vector as do not depend on its entries.
"""

import itertools
import keyword
import re
from fractions import Fraction


class Function(dict):
    def __hash__(self):
        return hash(frozenset(self.items()))


class Space:
    def __init__(self, indices, target, members):
        self.indices, self.target, self.members = set(indices), target, members

    def __iter__(self):
        return iter(self.members)

    def __contains__(self, f):
        return set(f) == self.indices and all(value in self.target for value in f.values())


class Simplex(Space):
    def __contains__(self, f):
        return super().__contains__(f) and sum(f.values()) == 1 and min(f.values()) >= 0


class Reals:
    def __contains__(self, x):
        return True


def indices(domain):
    return list(range(domain)) if isinstance(domain, int) else sorted(domain)


def functions(domain, target):
    rows = itertools.product(target, repeat=len(domain))
    return Space(domain, target, [Function(zip(domain, row, strict=True)) for row in rows])


def corners(domain):
    return [Function({i: int(i == j) for i in domain}) for j in domain]


def simplex(domain):
    return Simplex(indices(domain), Reals(), corners(indices(domain)))


def vectors(domain):
    domain = indices(domain)
    return Space(domain, Reals(), [*corners(domain), Function(dict.fromkeys(domain, -1))])


WORDS = {
    "all": lambda parts: all([*parts]),  # every part must be defined
    "any": lambda parts: any([*parts]),
    "sum": sum,
    "max": max,
    "abs": abs,
    "len": len,
    "range": range,
    "labels": lambda n: range(1, n + 1),
    "functions": functions,
    "simplex": simplex,
    "vectors": vectors,
    "Fraction": Fraction,
}
SIGNS = str.maketrans({"≤": "<=", "≠": "!=", "−": "-", "·": "*", "^": "**"})


def is_true(text):
    """False also where the statement is undefined."""
    numbers = {}

    def renamed(found):
        name = found[0]
        plain = name in WORDS or keyword.iskeyword(name)
        return name if plain else f"v{numbers.setdefault(name, len(numbers))}"

    code = re.sub(r"[^\W\d]\w*", renamed, text.translate(SIGNS))
    code = code.replace("/", "* Fraction(1) /")
    try:
        return eval(code, dict(WORDS))
    except (ZeroDivisionError, KeyError):
        return False
