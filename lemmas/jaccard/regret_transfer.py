"""From F1 regret to Jaccard regret."""

from lemmas.jaccard.notation import FINITE_INPUTS, NOTATION, PAPER, g, mean, regret
from lemmas.jaccard.transfer_function import f1_identity, peak, tangent_of_H, transfer_function
from proofs import Lemma, Proof, Theorem, auto, extremum, linear_programs, termwise

conditional = Lemma(
    "jaccard.regret-transfer.conditional",
    title="Regret transfer at one input",
    source=PAPER.at("Proposition 6.1, conditional part"),
    definitions=NOTATION,
    says="The Jaccard regret of a report is at most H of its F1 regret.",
    statement="""all(
        regret(s, Jac, p, B) <= H(regret(s, F, p, B))
        for s in naturals if s >= 1 for p in simplex(subsets(s)) for B in subsets(s))""",
    checks=[linear_programs(s=range(1, 6))],
)


def at_one_input(p: Proof, Jac: str, F: str, identity: Lemma) -> None:
    """The proof for any two scores of which `identity` says that 0 ≤ F ≤ 1 and Jac = g(F)."""
    p.let("z", f"mean(s, {F}, p, B)")
    p.let("delta", f"max(mean(s, {F}, p, C) for C in subsets(s))")
    with p.prove(
        f"""all(0 <= mean(s, {F}, p, C) <= 1 and mean(s, {Jac}, p, C) <= mean(s, {F}, p, C)
               for C in subsets(s))""",
        why="These hold for each outcome, since g(t) ≤ t between 0 and 1.",
    ) as bounds:
        each = bounds.have(
            f"all(0 <= {F}(A, C) <= 1 and {Jac}(A, C) <= {F}(A, C) for A in subsets(s))",
            by=auto(identity.at(s="s"), g),
        )
        summed = bounds.have(
            f"""0 <= mean(s, {F}, p, C) <= sum(p[A] for A in subsets(s))
               and mean(s, {Jac}, p, C) <= mean(s, {F}, p, C)""",
            by=termwise(each, mean),
        )
        bounds.conclude(by=auto(summed))
    best = p.have(
        f"z <= delta <= 1 and max(mean(s, {Jac}, p, C) for C in subsets(s)) <= delta",
        by=extremum(bounds),
    )
    inside = p.have("0 <= z <= 1", by=auto(bounds))
    p.let("m", "2 / (2 - z)**2")
    tangent = p.have(
        "all(g(t) >= g(z) + m * (t - z) for t in interval(0, 1))",
        by=auto(g, inside),
        why="The convex function g lies above its tangent at z.",
    )
    p.have(
        f"mean(s, {Jac}, p, B) >= sum(p[A] * (g(z) + m * ({F}(A, B) - z)) for A in subsets(s))",
        by=termwise(mean, then=auto(tangent.at(t=f"{F}(A, B)"), identity.at(s="s", A="A", B="B"))),
    )
    jensen = p.have("... == g(z)", by=auto(mean), why="This is Jensen's inequality for g.")
    p.conclude(
        by=auto(regret, best, inside, jensen, peak.at(r="delta - z", z="z")),
        why="The Jaccard regret is at most δ − g(z), and the F1 regret is δ − z.",
    )


conditional.proof(lambda p: at_one_input(p, "Jac", "F", f1_identity))

regret_transfer = Theorem(
    "jaccard.regret-transfer",
    title="Regret transfer from F1 to Jaccard",
    source=PAPER.at("Proposition 6.1"),
    definitions=NOTATION,
    says="The Jaccard regret of a classifier h is at most H of its F1 regret.",
    differs=FINITE_INPUTS,
    statement="""all(
        sum(w[x] * regret(s, Jac, P[x], h[x]) for x in labels(m))
        <= H(sum(w[x] * regret(s, F, P[x], h[x]) for x in labels(m)))
        <= c_star + sum(w[x] * regret(s, F, P[x], h[x]) for x in labels(m))
        for s in naturals if s >= 1 for m in naturals for w in simplex(labels(m))
        for P in functions(labels(m), simplex(subsets(s)))
        for h in functions(labels(m), subsets(s)))""",
)


def over_inputs(p: Proof, Jac: str, F: str, at_one: Lemma) -> None:
    p.let("R(x: int)", f"regret(s, {F}, P[x], h[x])")
    p.let("r", "sum(w[x] * R(x) for x in labels(m))")
    each = p.have(
        f"all(regret(s, {Jac}, P[x], h[x]) <= H(R(x)) for x in labels(m))",
        by=auto(at_one.at(s="s")),
    )
    p.have(
        f"""sum(w[x] * regret(s, {Jac}, P[x], h[x]) for x in labels(m))
           <= sum(w[x] * (H(r) + dH(r) * (R(x) - r)) for x in labels(m))""",
        by=termwise(then=auto(each.at(x="x"), tangent_of_H.at(r="r", x="R(x)"))),
    )
    jensen = p.have("... == H(r)", why="This is Jensen's inequality for H.")
    p.conclude(by=auto(jensen, transfer_function))


regret_transfer.proof(lambda p: over_inputs(p, "Jac", "F", conditional))
