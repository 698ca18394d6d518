"""The optimal risks A* of GAT and AT are finite."""

from lemmas.classic.margins import has_floor
from lemmas.ordinal.binary_risk import OPTIMA, at_as_gat
from lemmas.ordinal.gat_risk import decomposition, weights
from lemmas.ordinal.notation import PAPER, absolute
from proofs import Lemma, Proof, applying, auto, example, termwise

inhabited = Lemma(
    "ordinal.decisions-exist",
    title="There is a decision",
    source=PAPER.at("Section 1.1"),
    definitions=OPTIMA,
    statement="all(any(True for beta in S(k)) for k in naturals)",
)


@inhabited.proof
def _(p: Proof) -> None:
    p.conclude(by=example("lambda i: 0"))


gat_finite = Lemma(
    "ordinal.gat-optimum.finite",
    title="The risk of GAT is bounded below",
    source=PAPER.at("Section 3.4"),
    definitions=OPTIMA,
    statement="""all(
        any(all(A(k, g, phi, p, beta) >= M for beta in S(k)) for M in reals)
        for k in naturals for g in admissible(k)
        for phi in functions(reals, reals) if has_floor(phi) for p in simplex(labels(k)))""",
)


@gat_finite.proof
def _(p: Proof) -> None:
    floor = p.obtain("any(all(phi(x) >= m for x in reals) for m in reals)", by=auto(has_floor))
    p.let("low", "sum((u(k, g, p, i) + v(k, g, p, i)) * m for i in range(1, k))")
    each = p.have(
        """all(sum(u(k, g, p, i) * phi(beta[i]) + v(k, g, p, i) * phi(-beta[i])
                   for i in range(1, k)) >= low for beta in S(k))""",
        by=termwise(then=auto(weights, floor.at(x="beta[i]"), floor.at(x="-beta[i]"))),
    )
    p.conclude(by=example("low", each, decomposition, then=auto()))


at_finite = Lemma(
    "ordinal.at-optimum.finite",
    title="The risk of AT is bounded below",
    source=PAPER.at("Section 3.1"),
    definitions=OPTIMA,
    statement="""all(
        any(all(AT_risk(k, phi, p, beta) >= M for beta in S(k)) for M in reals)
        for k in naturals for phi in functions(reals, reals) if has_floor(phi)
        for p in simplex(labels(k)))""",
)


@at_finite.proof
def _(p: Proof) -> None:
    floor = p.obtain(
        "any(all(A(k, absolute, phi, p, beta) >= m for beta in S(k)) for m in reals)",
        by=applying(gat_finite.at(g="absolute"), absolute),
    )
    p.conclude(by=example("m", floor, at_as_gat))
