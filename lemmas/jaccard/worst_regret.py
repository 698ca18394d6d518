"""The exact worst Jaccard regret of an F1-optimal report, for each number of labels."""

from lemmas.classic.subsets import inclusion_exclusion, subset_sizes
from lemmas.jaccard.f1_optimal import score_gap
from lemmas.jaccard.notation import PAPER, F, Jac, mean, regret
from lemmas.jaccard.tightness import TIGHTNESS, family, moments, shortfall
from proofs import Lemma, Proof, auto, example, linear_programs, termwise

ceiling = Lemma(
    "jaccard.transfer-tight.ceiling",
    title="The regret is at most the largest shortfall",
    source=PAPER.beyond(),
    definitions=TIGHTNESS,
    says="With s labels, the Jaccard regret of an F1-optimal report is at most the largest "
    "2a/(a + k) − a/k with a ≤ k ≤ s.",
    statement="""all(
        regret(s, Jac, p, B) <= c
        for s in naturals if s >= 1
        for c in reals if all(shortfall(a, k) <= c for k in labels(s) for a in range(k + 1))
        for p in simplex(subsets(s)) for B in subsets(s) if regret(s, F, p, B) == 0)""",
)


@ceiling.proof
def _(p: Proof) -> None:
    largest = p.given("all(shortfall(a, k) <= c for k in labels(s) for a in range(k + 1))")
    positive = p.have("c >= 0", by=auto(shortfall, largest.at(k="1", a="0")))
    with p.prove("all(F(A, B) - Jac(A, B) <= c for A in subsets(s))") as each:
        here = largest.at(k="len(A | B)", a="len(A & B)")
        each.conclude(
            by=auto(
                subset_sizes.at(B="A | B"), inclusion_exclusion, positive, here, shortfall, F, Jac
            )
        )
    p.have(
        "mean(s, F, p, B) - mean(s, Jac, p, B) <= sum(p[A] * c for A in subsets(s))",
        by=termwise(mean, then=auto(each)),
    )
    total = p.have("... == c")
    p.conclude(by=auto(total, score_gap))


_WORST = "(1 / 6 if s <= 4 else 6 / 35)"

small_bound = Lemma(
    "jaccard.transfer-tight.small-bound",
    title="A sharper constant for up to seven labels",
    source=PAPER.beyond(),
    definitions=TIGHTNESS,
    says="An F1-optimal report has Jaccard regret at most 1/6 for s = 2 to 4, and at most 6/35 for "
    "s = 5 to 7.",
    statement=f"""all(
        regret(s, Jac, p, B) <= {_WORST}
        for s in naturals if 2 <= s <= 7
        for p in simplex(subsets(s)) for B in subsets(s)
        if all(mean(s, F, p, C) <= mean(s, F, p, B) for C in subsets(s)))""",
    checks=[linear_programs(s=range(2, 6))],
)


@small_bound.proof
def _(p: Proof) -> None:
    table = p.have(
        """all(shortfall(a, k) <= (1 / 6 if k <= 4 else 6 / 35)
               for k in labels(7) for a in range(k + 1))""",
        by=auto(shortfall),
    )
    attained = p.axiom("max_attained", D="subsets(s)", f="lambda C: mean(s, F, p, C)", a="B")
    p.conclude(by=auto(table, regret, attained, ceiling.at(c=_WORST)))


small = Lemma(
    "jaccard.transfer-tight.small",
    title="The worst regret for up to seven labels",
    source=PAPER.beyond(),
    definitions=TIGHTNESS,
    says="The worst Jaccard regret of an F1-optimal report is exactly 1/6 for s = 2 to 4, and "
    "exactly 6/35 for s = 5 to 7.",
    statement=f"""all(
        all(regret(s, Jac, p, B) <= {_WORST}
            for p in simplex(subsets(s)) for B in subsets(s) if regret(s, F, p, B) == 0)
        and any(regret(s, F, p, B) == 0 and regret(s, Jac, p, B) == {_WORST}
                for p in simplex(subsets(s)) for B in subsets(s))
        for s in naturals if 2 <= s <= 7)""",
)


@small.proof
def _(p: Proof) -> None:
    with p.prove(
        f"""all(regret(s, Jac, p, B) <= {_WORST}
                for p in simplex(subsets(s)) for B in subsets(s) if regret(s, F, p, B) == 0)"""
    ) as bound:
        bound.conclude(by=auto(regret, small_bound))
    for condition, a, k in [("s <= 4", "1", "2"), ("s > 4", "2", "5")]:
        with p.case(condition) as case:
            q, report = f"spread({a}, {k})", f"labels({k})"
            valid = case.have(f"{q} in simplex(subsets(s))", by=auto(moments.at(k=k, a=a)))
            bad = case.have(
                f"regret(s, F, {q}, {report}) == 0 and regret(s, Jac, {q}, {report}) == {_WORST}",
                by=auto(valid, shortfall, family.at(k=k, a=a), bound.at(p=q, B=report)),
            )
            case.conclude(by=example(q, bound, valid, bad, then=example(report)))
