"""Two general facts that the proof of Theorem 13 needs. They are proved, not cited."""

from lemmas.ordinal.notation import NOTATION, PAPER
from proofs import Lemma, Proof, auto, example

tangent = Lemma(
    "ordinal.tangent",
    title="A convex function lies above its tangent",
    source=PAPER.at("Theorem 13, proof"),
    definitions=NOTATION,
    statement="""all(
        phi(x) >= phi(0) + d * x
        for phi in functions(reals, reals) if convex(phi) for d in reals if slope(phi, d)
        for x in reals)""",
)


@tangent.proof
def _(p: Proof) -> None:
    with p.case("phi(x) < phi(0) + d * x", why="This case is impossible.") as below:
        margin = below.obtain(
            "any(eta > 0 and phi(x) + eta * abs(x) < phi(0) + d * x for eta in reals)",
            by=example("(phi(0) + d * x - phi(x)) / (2 * abs(x))"),
        )
        near = below.obtain(
            """any(delta > 0 and all(abs(phi(z) - phi(0) - d * z) <= eta * abs(z)
                                     for z in reals if abs(z) <= delta) for delta in reals)""",
            by=auto(margin, p.given("slope(phi, d)")),
        )
        below.obtain(
            "any(0 < t <= 1 and abs(t * x) <= delta for t in reals)",
            by=example("delta / (delta + abs(x))"),
        )
        chord = below.have(
            "phi(t * x) <= t * phi(x) + (1 - t) * phi(0)",
            by=auto(p.given("convex(phi)").at(y="0")),
        )
        below.conclude(
            by=auto(chord, near.at(z="t * x")),
            why="Near 0 the chord would lie below the function.",
        )


by_parts = Lemma(
    "ordinal.summation-by-parts",
    title="Summation by parts from a minimum",
    source=PAPER.at("Theorem 13, proof"),
    definitions=NOTATION,
    says="Against the increments of R on a run that starts or ends at its minimum, ordered "
    "thresholds count for no more than the one at the other end.",
    differs="This takes the place of the paper's Lagrange multipliers.",
    statement="""all(
        all(sum((R[i + 1] - R[i]) * alpha[i] for i in range(b, r))
            <= alpha[r - 1] * (R[r] - R[b]) for r in range(b + 1, k + 1))
        and all(sum((R[i + 1] - R[i]) * alpha[i] for i in range(r, b))
                <= alpha[r] * (R[b] - R[r]) for r in range(1, b))
        for k in naturals for alpha in S(k) for R in vectors(labels(k))
        for b in labels(k) if all(R[b] <= R[j] for j in labels(k)))""",
)


@by_parts.proof
def _(p: Proof) -> None:
    order = p.given("alpha in S(k)")
    least = p.given("all(R[b] <= R[j] for j in labels(k))")
    with p.prove(
        """all(sum((R[i + 1] - R[i]) * alpha[i] for i in range(b, r))
               <= alpha[r - 1] * (R[r] - R[b]) for r in range(b + 1, k + 1))"""
    ) as up:
        shorter = up.induction("r")
        up.conclude(by=auto(shorter.at(r="r - 1"), order.at(i="r - 2"), least.at(j="r - 1")))
    with p.prove(
        """all(sum((R[i + 1] - R[i]) * alpha[i] for i in range(r, b))
               <= alpha[r] * (R[b] - R[r]) for r in range(1, b))"""
    ) as down:
        shorter = down.induction("r", measure="b - r")
        down.conclude(by=auto(shorter.at(r="r + 1"), order.at(i="r"), least.at(j="r + 1")))
    p.conclude(by=auto(up, down))
