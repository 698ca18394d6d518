"""The scalar facts behind the regret transfer: the maps g and H."""

from lemmas.classic.finite_sums import term_bound
from lemmas.classic.jensen import JENSEN, concave_between, jensen_concave
from lemmas.classic.subsets import inclusion_exclusion
from lemmas.jaccard.notation import NOTATION, PAPER, F, H, Jac, c_star, dH, g
from proofs import Definitions, Lemma, Proof, applying, auto, example, termwise

TRANSFER = Definitions(NOTATION, JENSEN)

f1_identity = Lemma(
    "jaccard.f1-identity",
    title="The Jaccard score as a function of F1",
    source=PAPER.at("Equation 15"),
    definitions=NOTATION,
    says="Jac = F/(2 − F), and F lies between 0 and 1.",
    statement="""all(
        0 <= F(A, B) <= 1 and Jac(A, B) == g(F(A, B))
        for s in naturals for A in subsets(s) for B in subsets(s))""",
)


@f1_identity.proof
def _(p: Proof) -> None:
    p.conclude(by=auto(inclusion_exclusion, Jac, F, g))


peak = Lemma(
    "jaccard.transfer-function.peak",
    title="Where the gap between the scores is largest",
    source=PAPER.at("Appendix D.1"),
    definitions=NOTATION,
    says="On [0, 1 − r], z − g(z) is largest at 2 − √2 or at the right end.",
    statement="""all(
        H(r) == r + min(2 - sqrt(2), 1 - r) - g(min(2 - sqrt(2), 1 - r))
        and all(r + z - g(z) <= H(r) for z in interval(0, 1 - r))
        for r in interval(0, 1))""",
)


@peak.proof
def _(p: Proof) -> None:
    p.conclude(by=auto(H, c_star, g))


transfer_function = Lemma(
    "jaccard.transfer-function",
    title="The transfer function",
    source=PAPER.at("Equation 16"),
    definitions=NOTATION,
    says="H is increasing and concave, is at most 3 − 2√2 + r, and is the worst case of "
    "r + z − g(z).",
    differs="The paper defines H on [0, 1]. The first three facts are stated for all real numbers.",
    statement="""
        all(H(x) < H(y) for x in reals for y in reals if x < y)
        and all(t * H(x) + (1 - t) * H(y) <= H(t * x + (1 - t) * y)
                for x in reals for y in reals for t in interval(0, 1))
        and all(H(r) <= c_star + r for r in reals)
        and all(0 <= H(r) <= 1 and H(r) == r + max(z - g(z) for z in interval(0, 1 - r))
                for r in interval(0, 1))""",
)


@transfer_function.proof
def _(p: Proof) -> None:
    with p.prove(
        """all(t * H(x) + (1 - t) * H(y) <= H(t * x + (1 - t) * y)
               for x in reals for y in reals for t in interval(0, 1))""",
        why="Average the tangent at the point in between.",
    ) as concave:
        concave.let("r", "t * x + (1 - t) * y")
        tangent = concave.have(
            "all(H(u) <= H(v) + dH(v) * (u - v) for v in reals for u in reals)",
            by=auto(H, dH, c_star),
        )
        concave.conclude(by=auto(tangent.at(v="r", u="x"), tangent.at(v="r", u="y")))
    with p.prove(
        "all(H(r) == r + max(z - g(z) for z in interval(0, 1 - r)) for r in interval(0, 1))"
    ) as worst:
        worst.let("a", "min(2 - sqrt(2), 1 - r)")
        attained = worst.axiom(
            "max_attained", D="interval(0, 1 - r)", f="lambda z: z - g(z)", a="a"
        )
        worst.conclude(by=auto(attained, peak))
    p.conclude(by=auto(H, c_star, concave, worst))
    p.defined(by=example("min(2 - sqrt(2), 1 - r)", then=auto(peak)))


averaged = Lemma(
    "jaccard.transfer-function.average",
    title="A bound by H survives averaging",
    source=PAPER.at("Appendix D.1"),
    definitions=TRANSFER,
    statement="""all(
        sum(w[i] * y[i] for i in D) <= H(sum(w[i] * x[i] for i in D))
        <= c_star + sum(w[i] * x[i] for i in D)
        for D in sets(X) for w in simplex(D) for x in vectors(D) for y in vectors(D)
        if all(y[i] <= H(x[i]) for i in D))""",
)


@averaged.proof
def _(p: Proof) -> None:
    p.let("b", "sum(abs(x[i]) for i in D)")
    concave = p.have("concave_between(-b, b, H)", by=auto(concave_between, transfer_function))
    p.have("sum(w[i] * y[i] for i in D) <= sum(w[i] * H(x[i]) for i in D)", by=termwise())
    bound = p.have(
        "... <= H(sum(w[i] * x[i] for i in D))",
        by=applying(jensen_concave.at(a="-b", f="H"), concave, term_bound),
    )
    p.conclude(by=auto(bound, transfer_function))
