"""For up to three labels, the feasible subspace bound cannot beat the factorial witness."""

from lemmas.classic.directions import exists, few_ties
from lemmas.jaccard.feasible_subspace import same_notions
from lemmas.jaccard.notation import PAPER, mean
from lemmas.jaccard.ranks import DIMENSIONS
from proofs import Lemma, Proof, applying, auto, linear_programs, termwise

ties_or_support = Lemma(
    "jaccard.witness-optimal.ties",
    title="Many optimal reports force a small support",
    source=PAPER.beyond(),
    definitions=DIMENSIONS,
    says="For s ≤ 3, if over 2ˢ⁻¹ + 1 reports are optimal, the support has at most that size.",
    statement="""all(
        sum(1 for A in subsets(s) if p[A] > 0) <= 2**(s - 1) + 1
        for s in naturals if 1 <= s <= 3
        for I in subsets(subsets(s)) if len(I) > 2**(s - 1) + 1
        for p in simplex(subsets(s))
        if all(mean(s, loss, p, C) <= mean(s, loss, p, D) for C in I for D in subsets(s)))""",
    checks=[linear_programs(s=range(1, 4), quick=range(1, 4))],
    expected="certified",
)

witness_optimal = Lemma(
    "jaccard.witness-optimal",
    title="The factorial witness is the best for up to three labels",
    source=PAPER.beyond(),
    definitions=DIMENSIONS,
    says="For s ≤ 3, no distribution and optimal report give a feasible subspace bound "
    "|supp p| − μ − 1 above 2ˢ⁻¹.",
    statement="""all(
        len({A for A in subsets(s) if p[A] > 0})
        - lineality(subsets(s), subsets(s), loss, B, p) - 1 <= 2**(s - 1)
        for s in naturals if 1 <= s <= 3 for B in subsets(s) for p in cell(s, loss, B))""",
    expected="certified",
)


@witness_optimal.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    p.let("S", "{A for A in Y if p[A] > 0}")
    p.let("I", "{C for C in Y if mean(s, loss, p, C) <= mean(s, loss, p, B)}")
    count = p.have("sum(1 for A in S) == sum(1 for A in Y if p[A] > 0)", by=termwise())
    few = p.have(
        "min(len(S), len(I)) <= 2**(s - 1) + 1",
        by=auto(count, ties_or_support),
    )
    same = p.have("p in trigger(Y, Y, loss, B)", by=auto(same_notions.at(L="loss", q="p")))
    point = {"n": "s", "Y": "Y", "R": "Y", "L": "loss", "q": "p"}
    p.conclude(
        by=applying(few_ties.at(**point), few, same, mean),
        why="The bound is below both the size of the support and the number of optimal reports.",
    )
    p.defined(by=auto(exists.at(**point), same))
