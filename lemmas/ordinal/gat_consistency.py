"""Theorem 13, "if": every minimiser of GAT predicts a Bayes label."""

from lemmas.ordinal.block_argument import name_blocks, no_better_label
from lemmas.ordinal.gat_risk import block_move, gat_excess, weights
from lemmas.ordinal.notation import (
    NOTATION,
    PAPER,
    REBUILT,
    Bayes,
    absolute,
    admissible,
    convex,
    hinge,
    slope,
    squared,
    zero_one,
)
from lemmas.ordinal.prediction import prediction
from proofs import Corollary, Proof, Theorem, auto, example, faces

gat_consistency = Theorem(
    "ordinal.gat-consistency",
    title="GAT is Fisher consistent",
    source=PAPER.at("Theorem 13, “if”"),
    definitions=NOTATION,
    says="If φ is convex with φ′(0) < 0, every minimiser of GAT predicts a Bayes label.",
    differs=f"Consistency is stated at each p, which is the criterion of Lemma 2. {REBUILT}",
    statement="""all(
        Bayes(k, g, p, pred(k, alpha))
        for k in naturals if k >= 2 for g in admissible(k)
        for phi in functions(reals, reals) if convex(phi)
        if any(slope(phi, d) for d in reals if d < 0)
        for p in simplex(labels(k)) for alpha in S(k) if minimiser(k, g, phi, p, alpha))""",
)


@gat_consistency.proof
def _(p: Proof) -> None:
    p.let("R(j: int)", "L(k, g, p, j)")
    name_blocks(p, "u(k, g, p, i)", "v(k, g, p, i)")
    least, label = no_better_label(
        p,
        weights.at(),
        block_move.at(),
        lambda *_: [gat_excess],
    )
    p.conclude(by=auto(Bayes, least, label))
    p.defined(by=auto(prediction))


hinge_consistency = Corollary(
    "ordinal.gat-consistency.hinge",
    title="GAT with the hinge loss",
    source=PAPER.at("Theorem 13, a special case"),
    definitions=NOTATION,
    says="With the hinge, GAT is consistent for the absolute, squared and 0-1 losses.",
    differs=REBUILT,
    statement="""all(
        all(Bayes(k, absolute, p, pred(k, alpha)) for p in simplex(labels(k))
            for alpha in S(k) if minimiser(k, absolute, hinge, p, alpha))
        and all(Bayes(k, squared, p, pred(k, alpha)) for p in simplex(labels(k))
                for alpha in S(k) if minimiser(k, squared, hinge, p, alpha))
        and all(Bayes(k, zero_one, p, pred(k, alpha)) for p in simplex(labels(k))
                for alpha in S(k) if minimiser(k, zero_one, hinge, p, alpha))
        for k in naturals if k >= 2)""",
    checks=[faces(k=range(2, 6))],
)


@hinge_consistency.proof
def _(p: Proof) -> None:
    shape = p.have("convex(hinge)", by=auto(convex, hinge))
    falls = p.have(
        "any(d < 0 and slope(hinge, d) for d in reals)",
        by=example("-1", slope, then=example("1", hinge)),
    )
    losses = p.have(
        "absolute in admissible(k) and squared in admissible(k) and zero_one in admissible(k)",
        by=auto(admissible, absolute, squared, zero_one),
    )
    general = gat_consistency.at(phi="hinge")
    p.conclude(by=auto(shape, falls, losses, general))
    p.defined(by=auto(prediction))
