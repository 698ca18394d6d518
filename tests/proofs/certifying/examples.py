"""True formulas, by the kind of lemma that they need."""

from proofs.language.parser import parse
from proofs.language.sorts import REAL, function, parse_sort
from proofs.language.terms import variable
from tests.proofs.random_statements import SCOPE

_MORE = {"z": REAL, "f": function(REAL, REAL), "F": parse_sort("set of X")}
_MORE |= dict.fromkeys("abc", parse_sort("X")) | {"g": parse_sort("X -> real")}

TRUE = {
    "logic": [
        "(P == Q) == (Q == P)",
        "implies(implies(implies(P, Q), P), P)",
        "(P if Q else not P) != (P != Q) or False",
    ],
    "linear": [
        "implies(x + 2*y <= 4 and 3*x + y <= 6, x + y <= 14/5)",
        "implies(x <= y and y <= x, x == y)",
        "abs(x + y) <= abs(x) + abs(y)",
        "max(x, y) + min(x, y) == x + y",
        "(x if P else y) <= max(x, y)",
    ],
    "integers": [
        "implies(m < n, m + 1 <= n)",
        "2*m != 2*n + 1",
        "floor(x) + floor(y) <= floor(x + y)",
        "ceil(x) == -floor(-x)",
        "implies(m - 1/2 < x <= m + 1/2, abs(m - x) <= abs(n - x))",
    ],
    "congruence": [
        "implies(m + 1 == n, u[m + 1] == u[n])",
        "implies(x == y, sum(x * u[k] for k in A) == sum(y * u[k] for k in A))",
        "implies(x == 0 and y == 0, 1 / x == 1 / y)",
        "implies(m == x, ratio(m, 2) == ratio(x, 2))",
    ],
    "sets": [
        "A - (A - B) == A & B",
        "implies(A <= B, len(A | B) == len(B))",
        "implies(m <= n, range(m) <= range(n))",
        "implies(A in subsets(B) and m in A, m in B)",
        "(A if P else B) <= A | B",
    ],
    "products": [
        "x**2 + y**2 >= 2*x*y",
        "implies(x > 0, x + 1/x >= 2)",
        "implies(0 < x < y, 1/y < 1/x)",
        "implies(x * y == 0, x == 0 or y == 0)",
        "implies(x != 0 and y != 0, 1/x + 1/y == (x + y) / (x * y))",
        "implies(x >= 0 and y >= 0 and x**2 <= y**2, x <= y)",
        "n**2 >= n",
        "x**4 + y**4 + 2 >= 4*x*y",
    ],
    "quantifiers": [
        "implies(all(u[k] <= u[k + 1] for k in integers), u[n - 1] <= u[n + 1])",
        "implies(all(x <= t for t in reals if t > y), x <= y)",
        "implies(any(u[k] > 0 for k in A), not all(u[k] <= 0 for k in A | B))",
        "any(all(implies(u[j] > 0, u[k] > 0) for k in integers) for j in integers)",
    ],
}
# The random points have no values for these variables.
GENERAL = [
    "implies(a == b and c == b, g(a) == g(c))",
    "implies(a == b and b == c, a == c)",
    "implies(all(g(e) > 0 for e in F) and a in F, g(a) >= 0)",
    "implies(all(f(s) < f(t) for s in reals for t in reals if s < t) and f(x) == f(y), x == y)",
]


def formula(text):
    return parse(text, SCOPE | {name: variable(name, sort) for name, sort in _MORE.items()})
