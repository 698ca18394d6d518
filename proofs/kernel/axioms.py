"""The axioms, written in the statement language. None of them knows of any particular lemma.

Each lists its variables with their sorts. X and Y stand for any sorts, read off the instance.
"""

import re
from collections.abc import Sequence
from functools import cache

from proofs.kernel.errors import Rejected
from proofs.language.parser import parameters, parse_statement
from proofs.language.terms import Term, name_of, substitute

_TWO_TERMS = "D: set of X, f: X -> real, g: X -> real"
_RANGE = "a: int, b: int, f: int -> real"
_FINITE = "D: set of X, f: X -> real, a: X"
_ANY = "D: domain of X, f: X -> real, a: X"

AXIOMS: dict[str, tuple[str, str]] = {
    # Finite sums. Their linearity is part of the normal form.
    "sum_congruence": (
        _TWO_TERMS,
        "implies(all(f(x) == g(x) for x in D), sum(f(x) for x in D) == sum(g(x) for x in D))",
    ),
    "sum_monotone": (
        _TWO_TERMS,
        "implies(all(f(x) <= g(x) for x in D), sum(f(x) for x in D) <= sum(g(x) for x in D))",
    ),
    "sum_restrict": (
        "D: set of X, E: set of X, f: X -> real",
        "implies(all(x in E for x in D), sum(f(x) for x in D) == sum(f(x) for x in E if x in D))",
    ),
    "sum_single": (_FINITE, "sum(f(x) for x in D if x == a) == (f(a) if a in D else 0)"),
    "sum_exchange": (
        "D: set of X, E: set of Y, f: X -> Y -> real",
        "sum(f(x, y) for x in D for y in E) == sum(f(x, y) for y in E for x in D)",
    ),
    "sum_reindex": (
        "D: set of X, E: set of Y, f: Y -> real, to: X -> Y, back: Y -> X",
        """implies(all(to(x) in E and back(to(x)) == x for x in D)
                   and all(back(y) in D and to(back(y)) == y for y in E),
                   sum(f(to(x)) for x in D) == sum(f(y) for y in E))""",
    ),
    "sum_first": (
        _RANGE,
        """sum(f(i) for i in range(a, b))
           == (f(a) + sum(f(i) for i in range(a + 1, b)) if a < b else 0)""",
    ),
    "sum_last": (
        _RANGE,
        """sum(f(i) for i in range(a, b))
           == (sum(f(i) for i in range(a, b - 1)) + f(b - 1) if a < b else 0)""",
    ),
    "sum_telescope": (
        _RANGE,
        "sum(f(i + 1) - f(i) for i in range(a, b)) == (f(b) - f(a) if a <= b else 0)",
    ),
    # Sums over subsets
    "subsets_of_empty": (
        "T: set, f: set -> real",
        "implies(T == set(), sum(f(R) for R in subsets(T)) == f(set()))",
    ),
    "subsets_remove": (
        "T: set, x: int, f: set -> real",
        """implies(x in T, sum(f(R) for R in subsets(T))
                           == sum(f(R) + f(R | {x}) for R in subsets(T - {x})))""",
    ),
    "subsets_split": (
        "T: set, C: set, f: set -> real",
        """implies(C <= T, sum(f(R) for R in subsets(T))
                           == sum(f(I | J) for J in subsets(T - C) for I in subsets(C)))""",
    ),
    "subsets_by_size": (
        "T: set, f: int -> real",
        """sum(f(len(R)) for R in subsets(T))
           == sum(binomial(len(T), i) * f(i) for i in range(len(T) + 1))""",
    ),
    # Sizes of sets
    "len_zero": ("D: set of X", "len(D) >= 0 and (len(D) == 0) == (D == D - D)"),
    "len_split": ("D: set of X, E: set of X", "len(D) == len(D & E) + len(D - E)"),
    "len_single": ("D: set of X, a: X", "len(D & {a}) == (1 if a in D else 0)"),
    "len_range": ("a: int, b: int", "len(range(a, b)) == max(b - a, 0)"),
    "len_subsets": ("D: set of X", "len(subsets(D)) == 2**len(D)"),
    "tuple_entries": (
        "D: set of X, E: set of Y, f: X -> Y",
        "implies(f in tuples(D, E), all(f(x) in E for x in D))",
    ),
    # Extrema
    "max_finite": (
        _FINITE,
        """implies(a in D, f(a) <= max(f(x) for x in D)
                           and any(f(y) == max(f(x) for x in D) for y in D))""",
    ),
    "min_finite": (
        _FINITE,
        """implies(a in D, f(a) >= min(f(x) for x in D)
                           and any(f(y) == min(f(x) for x in D) for y in D))""",
    ),
    "max_attained": (
        _ANY,
        "implies(a in D and all(f(x) <= f(a) for x in D), max(f(x) for x in D) == f(a))",
    ),
    "min_attained": (
        _ANY,
        "implies(a in D and all(f(x) >= f(a) for x in D), min(f(x) for x in D) == f(a))",
    ),
    "supremum": (
        _ANY + ", M: real",
        "implies(a in D and all(f(x) <= M for x in D), f(a) <= sup(f(x) for x in D) <= M)",
    ),
    "infimum": (
        _ANY + ", M: real",
        "implies(a in D and all(f(x) >= M for x in D), f(a) >= inf(f(x) for x in D) >= M)",
    ),
    # Factorials and binomial coefficients
    "factorial_positive": (
        "n: int",
        "implies(n >= 0, factorial(n) >= n if n > 1 else factorial(n) == 1)",
    ),
    "factorial_step": ("n: int", "implies(n >= 1, factorial(n) == n * factorial(n - 1))"),
    "binomial_ends": (
        "n: int, k: int",
        """implies(n >= 0, binomial(n, k) == 1 if k == 0 or k == n
                           else binomial(n, k) >= n if 0 < k < n else binomial(n, k) == 0)""",
    ),
    "binomial_factorials": (
        "n: int, k: int",
        "implies(0 <= k <= n, binomial(n, k) * factorial(k) * factorial(n - k) == factorial(n))",
    ),
    "binomial_step": (
        "n: int, k: int",
        "implies(n >= 0, k * binomial(n, k) == (n - k + 1) * binomial(n, k - 1))",
    ),
    "binomial_row": (
        "n: int, k: int",
        "implies(n >= 1, (n - k) * binomial(n, k) == n * binomial(n - 1, k))",
    ),
    "pascal": (
        "n: int, k: int",
        "implies(n >= 1, binomial(n, k) == binomial(n - 1, k) + binomial(n - 1, k - 1))",
    ),
    # Powers, roots, exp and log
    "power_step": (
        "x: real, n: int",
        "x**n == 1 if n == 0 else implies(n > 0 or x != 0, x**n == x * x**(n - 1))",
    ),
    "power_sum": (
        "x: real, m: int, n: int",
        "implies(x != 0 or m >= 0 and n >= 0, x**(m + n) == x**m * x**n)",
    ),
    "power_product": (
        "x: real, y: real, n: int",
        "implies(n >= 0 or x * y != 0, (x * y)**n == x**n * y**n)",
    ),
    "power_sign": (
        "x: real, y: real",
        """implies(x > 0, x**y > 0) and implies(x == 0 and y > 0, x**y == 0)
           and implies(x == 1, x**y == 1) and implies(x >= 1 and y >= 0, x**y >= 1)""",
    ),
    "power_exp": ("x: real, y: real", "implies(x > 0, x**y == exp(y * log(x)))"),
    "square_root": ("x: real", "implies(x >= 0, sqrt(x) >= 0 and sqrt(x)**2 == x)"),
    "exp_sum": ("x: real, y: real", "exp(x + y) == exp(x) * exp(y)"),
    "exp_tangent": ("x: real", "exp(x) == 1 if x == 0 else exp(x) > max(0, 1 + x)"),
    "exp_increasing": ("x: real, y: real", "(x < y) == (exp(x) < exp(y))"),
    "exp_log": ("x: real", "implies(x > 0, exp(log(x)) == x)"),
    # The error function is an odd, increasing bijection onto (-1, 1).
    "erf_odd": ("x: real", "erf(-x) == -erf(x)"),
    "erf_increasing": ("x: real, y: real", "(x < y) == (erf(x) < erf(y))"),
    "erf_bounded": ("x: real", "-1 < erf(x) < 1"),
    "erf_onto": ("y: real", "implies(-1 < y < 1, any(erf(x) == y for x in reals))"),
}


def variables(name: str) -> list[tuple[str, str]]:
    """The name and the written sort of each variable of an axiom."""
    if name not in AXIOMS:
        raise Rejected(f"there is no axiom {name!r}")
    return re.findall(r"(\w+): ([^,]+)", AXIOMS[name][0])


@cache
def schema(name: str, x: str, y: str) -> tuple[list[Term], Term]:
    """The variables and the formula of an axiom, with these sorts for X and Y."""
    listed, text = AXIOMS[name]
    listed = listed.translate({ord("X"): f"({x})", ord("Y"): f"({y})"})
    _, free = parameters(f"axiom({listed})")
    return free, parse_statement(text, {name_of(var): var for var in free})


def instance(name: str, values: Sequence[Term]) -> Term:
    written = variables(name)
    if len(values) != len(written):
        raise Rejected(f"the axiom {name} has {len(written)} variables, not {len(values)}")
    sorts = {"X": "int", "Y": "int"}
    for (_, sort), value in zip(written, values, strict=True):
        if sort[-4:] in ("of X", "of Y") and value.sort.is_collection:
            sorts[sort[-1]] = str(value.sort.parts[0])
    free, formula = schema(name, sorts["X"], sorts["Y"])
    return substitute(formula, dict(zip(free, values, strict=True)))
