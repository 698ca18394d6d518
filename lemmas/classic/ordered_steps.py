"""Finite sequences whose steps do not go down."""

from proofs import Lemma, Proof, auto

in_order = Lemma(
    "classic.steps-in-order",
    title="A sequence that never steps down is in order",
    source="Elementary",
    statement="""all(
        f[i] <= f[j] for a in integers for b in integers for f in vectors(range(a, b))
        if all(f[n] <= f[n + 1] for n in range(a, b - 1))
        for i in range(a, b) for j in range(i, b))""",
)


@in_order.proof
def _(p: Proof) -> None:
    before = p.induction("j", measure="j - i")
    p.conclude(by=auto(before.at(j="j - 1")))


by_parts = Lemma(
    "classic.summation-by-parts",
    title="Summation by parts from a minimum",
    source="Elementary",
    says="Against the increments of R on a run that starts or ends at its minimum, ordered "
    "weights count for no more than the one at the other end.",
    statement="""all(
        all(sum((R[i + 1] - R[i]) * alpha[i] for i in range(b, r))
            <= alpha[r - 1] * (R[r] - R[b]) for r in range(b + 1, k + 1))
        and all(sum((R[i + 1] - R[i]) * alpha[i] for i in range(r, b))
                <= alpha[r] * (R[b] - R[r]) for r in range(1, b))
        for k in naturals for alpha in vectors(range(1, k))
        if all(alpha[i] <= alpha[i + 1] for i in range(1, k - 1)) for R in vectors(labels(k))
        for b in labels(k) if all(R[b] <= R[j] for j in labels(k)))""",
)


@by_parts.proof
def _(p: Proof) -> None:
    order = p.given("all(alpha[i] <= alpha[i + 1] for i in range(1, k - 1))")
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
