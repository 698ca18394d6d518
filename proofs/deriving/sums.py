"""Derived axioms on finite sums, the sizes of sets and finite extrema."""

from proofs.authoring.outline import Proof
from proofs.deriving.theorems import derived, directly
from proofs.tactics.core.automatic import auto
from proofs.tactics.sums.comparison import termwise
from proofs.tactics.sums.existence import example

_RANGE = "a: int, b: int, f: int -> real"
_FINITE = "D: set of X, f: X -> real, a: X"


@derived(
    "D: set of X, f: X -> real, g: X -> real",
    "implies(all(f(x) == g(x) for x in D), sum(f(x) for x in D) == sum(g(x) for x in D))",
)
def sum_congruence(p: Proof) -> None:
    orders = [
        (
            p.have(f"all({f}(x) <= {g}(x) for x in D)", auto()),
            p.axiom("sum_monotone", D="D", f=f, g=g),
        )
        for f, g in ("fg", "gf")
    ]
    p.conclude(auto(*orders[0], *orders[1]))


@derived("D: set of X, E: set of X", "len(D) == len(D & E) + len(D - E)")
def len_split(p: Proof) -> None:
    ones = "sum(1 for x in D) == sum(1 for x in D & E) + sum(1 for x in D - E)"
    p.conclude(auto(p.have(ones, termwise())))


@derived("D: set of X, a: X", "len(D & {a}) == (1 if a in D else 0)")
def len_single(p: Proof) -> None:
    ones = p.have("sum(1 for x in D & {a}) == sum(1 for x in D if x == a)", termwise())
    p.conclude(auto(ones, p.axiom("sum_single", D="D", f="lambda x: 1", a="a")))


@derived("D: set of X", "len(D) >= 0 and (len(D) == 0) == (D == D - D)")
def len_zero(p: Proof) -> None:
    natural = p.have("sum(0 for x in D) <= sum(1 for x in D)", termwise())
    with p.prove("implies(D == D - D, sum(1 for x in D) == sum(0 for x in D))") as empty:
        empty.conclude(termwise())
    with p.prove("implies(D != D - D, len(D) > 0)") as inhabited:
        inhabited.obtain("any(True for a in D)", auto())
        below = inhabited.have("sum(1 for x in D if x == a) <= sum(1 for x in D)", termwise())
        inhabited.conclude(auto(below, p.axiom("sum_single", D="D", f="lambda x: 1", a="a")))
    p.conclude(auto(natural, empty, inhabited))


def _end_apart(p: Proof, end: str, rest: str) -> None:
    whole = "sum(f(i) for i in range(a, b))"
    with p.prove(f"implies(a >= b, {whole} == sum(0 for i in range(a, b)))") as empty:
        empty.conclude(termwise())
    parts = f"sum(f(i) for i in range(a, b) if i == {end}) + sum(f(i) for i in {rest})"
    split = p.have(f"{whole} == {parts}", termwise())
    p.conclude(auto(empty, split, p.axiom("sum_single", D="range(a, b)", f="f", a=end)))


@derived(
    _RANGE,
    "sum(f(i) for i in range(a, b)) == (f(a) + sum(f(i) for i in range(a + 1, b)) if a < b else 0)",
)
def sum_first(p: Proof) -> None:
    _end_apart(p, "a", "range(a + 1, b)")


@derived(
    _RANGE,
    """sum(f(i) for i in range(a, b))
       == (sum(f(i) for i in range(a, b - 1)) + f(b - 1) if a < b else 0)""",
)
def sum_last(p: Proof) -> None:
    _end_apart(p, "b - 1", "range(a, b - 1)")


@derived(_RANGE, "sum(f(i + 1) - f(i) for i in range(a, b)) == (f(b) - f(a) if a <= b else 0)")
def sum_telescope(p: Proof) -> None:
    total = "sum(f(i + 1) - f(i) for i in range(a, c))"
    with p.prove(f"all({total} == (f(c) - f(a) if a <= c else 0) for c in integers)") as q:
        earlier = q.induction("c", "c - a")
        last = q.axiom("sum_last", a="a", b="c", f="lambda i: f(i + 1) - f(i)")
        q.conclude(auto(earlier.at(c="c - 1"), last))
    p.conclude(auto(q.at(c="b")))


@derived("a: int, b: int", "len(range(a, b)) == max(b - a, 0)")
def len_range(p: Proof) -> None:
    p.conclude(auto(p.axiom("sum_telescope", a="a", b="b", f="lambda i: i")))


def smaller_without(p: Proof, whole: str, point: str) -> object:
    """That a set is smaller without one of its elements."""
    return p.have(f"0 <= len({whole} - {{{point}}}) == len({whole}) - 1", auto())


@derived(
    "D: set of X, E: set of Y, f: X -> Y -> real",
    "sum(f(x, y) for x in D for y in E) == sum(f(x, y) for y in E for x in D)",
)
def sum_exchange(p: Proof) -> None:
    rows, columns = "sum(f(x, y) for x in S for y in E)", "sum(f(x, y) for y in E for x in S)"
    with p.prove(f"all({rows} == {columns} for S in sets(X))") as q:
        earlier = q.induction("S")
        with q.case("S == S - S") as empty:
            left = empty.have(f"{rows} == sum(0 for x in S)", termwise())
            right = empty.have(
                f"{columns} == sum(0 for y in E for x in S)", termwise(then=termwise())
            )
            empty.conclude(auto(left, right))
        with q.case("S != S - S") as more:
            more.obtain("any(True for a in S)", auto())
            row = "sum(f(x, y) for y in E)"
            left = more.have(
                f"{rows} == sum({row} for x in S - {{a}}) + sum({row} for x in S if x == a)",
                termwise(then=auto()),
            )
            column = "sum(f(x, y) for x in S - {a})"
            each = more.have(
                f"all(sum(f(x, y) for x in S) == {column} + f(a, y) for y in E)",
                termwise(apart="a"),
            )
            right = more.have(
                f"{columns} == sum({column} + f(a, y) for y in E)",
                auto(
                    each,
                    more.axiom(
                        "sum_congruence",
                        D="E",
                        f="lambda y: sum(f(x, y) for x in S)",
                        g=f"lambda y: {column} + f(a, y)",
                    ),
                ),
            )
            more.conclude(
                auto(left, right, smaller_without(more, "S", "a"), earlier.at(S="S - {a}"))
            )
        q.conclude(auto())
    p.conclude(auto(q.at(S="D")))


def _attained(p: Proof, op: str, within: str) -> None:
    best = f"any(all(f(x) {within} f(y) for x in S) for y in S)"
    with p.prove(f"all({best} for S in sets(X) for b in S)") as q:
        earlier = q.induction("S")
        with q.case("all(x == b for x in S)") as alone:
            alone.conclude(example("b"))
        with q.case("not all(x == b for x in S)") as more:
            other = more.obtain("any(c != b for c in S)", auto())
            rest = more.obtain(
                f"any(all(f(x) {within} f(d) for x in S - {{b}}) for d in S - {{b}})",
                auto(other, smaller_without(more, "S", "b"), earlier.at(S="S - {b}", b="c")),
            )
            with more.case(f"f(b) {within} f(d)") as kept:
                kept.conclude(example("d", rest))
            with more.case(f"not f(b) {within} f(d)") as beaten:
                beaten.conclude(example("b", rest))
            more.conclude(auto())
        q.conclude(auto())
    top = p.obtain(f"any(all(f(x) {within} f(z) for x in D) for z in D)", auto(q.at(S="D", b="a")))
    value = p.have(
        f"{op}(f(x) for x in D) == f(z)",
        directly(top, p.axiom(f"{op}_attained", D="D", f="f", a="z")),
    )
    met = p.have(
        f"any(f(y) == {op}(f(x) for x in D) for y in D)", example("z", then=directly(value))
    )
    p.conclude(directly(top.at(x="a"), value, met))


@derived(
    _FINITE,
    """implies(a in D, f(a) <= max(f(x) for x in D)
                       and any(f(y) == max(f(x) for x in D) for y in D))""",
)
def max_finite(p: Proof) -> None:
    _attained(p, "max", "<=")


@derived(
    _FINITE,
    """implies(a in D, f(a) >= min(f(x) for x in D)
                       and any(f(y) == min(f(x) for x in D) for y in D))""",
)
def min_finite(p: Proof) -> None:
    _attained(p, "min", ">=")
