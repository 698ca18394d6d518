"""Derived axioms on finite products."""

from proofs.authoring.outline import Proof
from proofs.deriving.sums import smaller_without
from proofs.deriving.theorems import derived, directly
from proofs.tactics.core.automatic import auto
from proofs.tactics.sums.comparison import termwise


def _apart(p: Proof, whole: str, point: str, rest: str) -> object:
    split = f"prod(f(x) for x in {whole}) == f({point}) * prod(f(x) for x in {rest})"
    law = p.axiom("prod_remove", D=whole, E=rest, f="f", a=point)
    return p.have(f"implies({point} in {whole}, {split})", auto(law))


@derived(
    "a: int, b: int, f: int -> real",
    """prod(f(i) for i in range(a, b))
       == (prod(f(i) for i in range(a, b - 1)) * f(b - 1) if a < b else 1)""",
)
def prod_last(p: Proof) -> None:
    law = p.axiom("prod_empty", D="range(a, b)", f="f")
    empty = p.have("implies(a >= b, prod(f(i) for i in range(a, b)) == 1)", auto(law))
    p.conclude(directly(empty, _apart(p, "range(a, b)", "b - 1", "range(a, b - 1)")))


@derived(
    "D: set of X, f: X -> real, a: X", "implies(a in D and f(a) == 0, prod(f(x) for x in D) == 0)"
)
def prod_zero(p: Proof) -> None:
    p.conclude(directly(_apart(p, "D", "a", "D - {a}")))


@derived(
    "D: set of X, f: X -> real",
    "implies(all(f(x) > 0 for x in D), prod(f(x) for x in D) == exp(sum(log(f(x)) for x in D)))",
)
def prod_exp(p: Proof) -> None:
    logs = "sum(log(f(x)) for x in {})".format
    law = f"prod(f(x) for x in S) == exp({logs('S')})"
    with p.prove(f"all({law} for S in sets(X) if all(f(x) > 0 for x in S))") as q:
        earlier = q.induction("S")
        with q.case("S == S - S") as empty:
            zero = empty.have(f"{logs('S')} == sum(0 for x in S)", termwise())
            empty.conclude(auto(zero, empty.axiom("prod_empty", D="S", f="f")))
        with q.case("S != S - S") as more:
            more.obtain("any(True for a in S)", auto())
            rest = logs("S - {a}")
            split = more.have(f"{logs('S')} == log(f(a)) + {rest}", termwise(apart="a"))
            fewer = more.have(
                f"prod(f(x) for x in S - {{a}}) == exp({rest})",
                auto(smaller_without(more, "S", "a"), earlier.at(S="S - {a}")),
            )
            undone = more.have("exp(log(f(a))) == f(a)", auto())
            laws = more.axiom("exp_sum", x="log(f(a))", y=rest), _apart(more, "S", "a", "S - {a}")
            more.conclude(auto(split, fewer, undone, *laws))
        q.conclude(auto())
    p.conclude(auto(q.at(S="D")))
