"""The transfer from F1 regret when both scores are 0 between empty sets."""

from lemmas.jaccard.notation import NOTATION, PAPER, g
from lemmas.jaccard.regret_transfer import expected_scores
from lemmas.jaccard.transfer_function import f1_identity
from proofs import Definitions, Lemma, Proof, applying, linear_programs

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

CONDITIONAL = """all(
        regret(s, Jac0, p, B) <= H(regret(s, F0, p, B))
        for s in naturals for p in simplex(subsets(s)) for B in subsets(s))"""


conditional = Lemma(
    "jaccard.empty-zero.transfer.conditional",
    title="Regret transfer at one input, under the other convention",
    source=PAPER.at("Remark 6.6"),
    definitions=ZERO_SCORES,
    statement=CONDITIONAL,
    checks=[linear_programs(s=range(1, 4))],
)


@conditional.proof
def _(p: Proof) -> None:
    p.conclude(by=applying(expected_scores.at(G="F0", J="Jac0"), f1_identity, Jac0, F0, g))
