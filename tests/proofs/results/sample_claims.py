"""A user's file with a claim of each verdict."""

from proofs import Cited, Corollary, Definitions, Lemma, auto
from proofs.finite import enumeration

NOTATION = Definitions()
sq = NOTATION.define("sq(x: real)", "x * x")
TRIANGLE = "sum(i for i in range(n)) * 2"

square = Lemma("my.square", definitions=NOTATION, statement="all(sq(x) + 1 > 0 for x in reals)")
square.proof(lambda p: p.have("sq(x) >= 0", by=auto(sq)))

count = Lemma(
    "my.count",
    statement="all(sum(1 for A in subsets(n)) == 2**n for n in range(5))",
    checks=[enumeration(n=range(3), quick=range(3))],
    expected="certified",
)
more = Corollary(
    "my.more",
    statement="all(sum(1 for A in subsets(n)) + 1 > 2**n for n in range(5))",
    expected="certified",
)
more.proof(lambda p: p.conclude(by=auto(count)))

fact = Cited(
    "my.fact", source="A book", statement=f"all({TRIANGLE} == n * (n - 1) for n in range(5))"
)
bound = Corollary("my.bound", statement=f"all({TRIANGLE} <= n * n for n in range(5))")
bound.proof(lambda p: p.conclude(by=auto(fact)))

wrong = Lemma("my.wrong", statement="all(n**2 <= 2**n for n in naturals)", expected="refuted")

gap = Lemma("my.gap", statement="all(n * n + 1 > n for n in range(5))", expected="tested")
gap.proof(lambda p: p.have("n * n > n"))

vacuous = Lemma(
    "my.vacuous", statement="all(n == 7 for n in range(3) if n > 5)", expected="vacuous"
)
