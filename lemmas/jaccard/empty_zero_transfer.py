"""The transfer from F1 regret when both scores are 0 between empty sets."""

from lemmas.jaccard.notation import FINITE_INPUTS, NOTATION, PAPER, g
from lemmas.jaccard.regret_transfer import at_one_input, over_inputs
from lemmas.jaccard.square_loss import INPUTS
from lemmas.jaccard.transfer_function import f1_identity
from proofs import Definitions, Lemma, Proof, auto, linear_programs

ZERO_SCORES = Definitions(NOTATION)
Jac0 = ZERO_SCORES.define(
    "Jac0(A: set, B: set)",
    "Jac(A, B) if A | B != set() else 0",
    "The Jaccard score, with 0 between empty sets.",
)
F0 = ZERO_SCORES.define(
    "F0(A: set, B: set)",
    "F(A, B) if A | B != set() else 0",
    "The F1 score, with 0 between empty sets.",
)

IDENTITY = """all(
        0 <= F0(A, B) <= 1 and Jac0(A, B) == g(F0(A, B))
        for s in naturals for A in subsets(s) for B in subsets(s))"""
CONDITIONAL = """all(
        regret(s, Jac0, p, B) <= H(regret(s, F0, p, B))
        for s in naturals for p in simplex(subsets(s)) for B in subsets(s))"""
POPULATION = f"""all(
        sum(w[x] * regret(s, Jac0, P[x], h[x]) for x in labels(m))
        <= H(sum(w[x] * regret(s, F0, P[x], h[x]) for x in labels(m)))
        <= c_star + sum(w[x] * regret(s, F0, P[x], h[x]) for x in labels(m))
        for s in naturals {INPUTS} for h in functions(labels(m), subsets(s)))"""

identity = Lemma(
    "jaccard.empty-zero.f1-identity",
    title="Equation 15 under the other convention",
    source=PAPER.at("Remark 6.6"),
    definitions=ZERO_SCORES,
    statement=IDENTITY,
)


@identity.proof
def _(p: Proof) -> None:
    p.conclude(by=auto(f1_identity.at(s="s", A="A", B="B"), Jac0, F0, g))


conditional = Lemma(
    "jaccard.empty-zero.transfer.conditional",
    title="Regret transfer at one input, under the other convention",
    source=PAPER.at("Remark 6.6"),
    definitions=ZERO_SCORES,
    statement=CONDITIONAL,
    checks=[linear_programs(s=range(1, 4))],
)
conditional.proof(lambda p: at_one_input(p, "Jac0", "F0", identity))

population = Lemma(
    "jaccard.empty-zero.transfer",
    title="Regret transfer under the other convention",
    source=PAPER.at("Remark 6.6"),
    definitions=ZERO_SCORES,
    differs=FINITE_INPUTS,
    statement=POPULATION,
)
population.proof(lambda p: over_inputs(p, "Jac0", "F0", conditional))
