"""The infima in γ and A* are finite, and have the properties that define them."""

from lemmas.ordinal.binary_risk import (
    OPTIMA,
    AT_optimum,
    GAT_optimum,
    at_as_gat,
    binary_optimum,
    binary_risk,
    has_floor,
)
from lemmas.ordinal.gat_risk import decomposition, weights
from lemmas.ordinal.notation import PAPER, absolute, admissible
from proofs import Lemma, Proof, auto, example, termwise

FLOORED = "for phi in functions(reals, reals) if has_floor(phi)"

binary_finite = Lemma(
    "ordinal.binary-optimum.finite",
    title="The binary risk is bounded below",
    source=PAPER.at("Section 3.1"),
    definitions=OPTIMA,
    statement=f"""all(
        any(all(binary_risk(phi, q, x) >= M for x in reals) for M in reals)
        {FLOORED} for q in interval(0, 1))""",
)


@binary_finite.proof
def _(p: Proof) -> None:
    floor = p.obtain("any(all(phi(x) >= m for x in reals) for m in reals)", by=auto(has_floor))
    with p.prove("all(binary_risk(phi, q, x) >= m for x in reals)") as each:
        each.conclude(by=auto(binary_risk, floor, floor.at(x="-x")))
    p.conclude(by=example("m", each))


binary_infimum = Lemma(
    "ordinal.binary-optimum",
    title="C* is the greatest lower bound of the binary risk",
    source=PAPER.at("Section 3.1"),
    definitions=OPTIMA,
    statement="""all(
        M <= binary_optimum(phi, q) <= binary_risk(phi, q, z)
        for phi in functions(reals, reals) for q in reals
        for M in reals if all(binary_risk(phi, q, x) >= M for x in reals) for z in reals)""",
)


@binary_infimum.proof
def _(p: Proof) -> None:
    axiom = p.axiom("infimum", D="reals", f="binary_risk(phi, q)", a="z", M="M")
    p.conclude(by=auto(binary_optimum, axiom))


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
    statement=f"""all(
        any(all(A(k, g, phi, p, beta) >= M for beta in S(k)) for M in reals)
        for k in naturals for g in admissible(k) {FLOORED} for p in simplex(labels(k)))""",
)


@gat_finite.proof
def _(p: Proof) -> None:
    floor = p.obtain("any(all(phi(x) >= m for x in reals) for m in reals)", by=auto(has_floor))
    p.let("low", "sum((u(k, g, p, i) + v(k, g, p, i)) * m for i in range(1, k))")
    with p.prove("all(A(k, g, phi, p, beta) >= low for beta in S(k))") as each:
        each.have(
            """A(k, g, phi, p, beta)
               == sum(u(k, g, p, i) * phi(beta[i]) + v(k, g, p, i) * phi(-beta[i])
                      for i in range(1, k))""",
            by=auto(decomposition.at(alpha="beta")),
        )
        each.have(
            "... >= low",
            by=termwise(
                over="i", then=auto(weights, floor.at(x="beta[i]"), floor.at(x="-beta[i]"))
            ),
        )
    p.conclude(by=example("low", each))


at_finite = Lemma(
    "ordinal.at-optimum.finite",
    title="The risk of AT is bounded below",
    source=PAPER.at("Section 3.1"),
    definitions=OPTIMA,
    statement=f"""all(
        any(all(AT_risk(k, phi, p, beta) >= M for beta in S(k)) for M in reals)
        for k in naturals {FLOORED} for p in simplex(labels(k)))""",
)


@at_finite.proof
def _(p: Proof) -> None:
    loss = p.have("absolute in admissible(k)", by=auto(admissible, absolute))
    floor = p.obtain(
        "any(all(A(k, absolute, phi, p, beta) >= m for beta in S(k)) for m in reals)",
        by=auto(loss, gat_finite.at(g="absolute")),
    )
    with p.prove("all(AT_risk(k, phi, p, beta) >= m for beta in S(k))") as each:
        same = at_as_gat.at(alpha="beta")
        each.conclude(by=auto(floor, same))
    p.conclude(by=example("m", each))


gat_infimum = Lemma(
    "ordinal.gat-optimum",
    title="A* is a lower bound of the risk of GAT",
    source=PAPER.at("Section 3.4"),
    definitions=OPTIMA,
    statement=f"""all(
        GAT_optimum(k, g, phi, p) <= A(k, g, phi, p, alpha)
        for k in naturals for g in admissible(k) {FLOORED}
        for p in simplex(labels(k)) for alpha in S(k))""",
)


@gat_infimum.proof
def _(p: Proof) -> None:
    floor = p.obtain(
        "any(all(A(k, g, phi, p, beta) >= M for beta in S(k)) for M in reals)",
        by=auto(gat_finite),
    )
    axiom = p.axiom("infimum", D="S(k)", f="A(k, g, phi, p)", a="alpha", M="M")
    p.conclude(by=auto(GAT_optimum, floor, axiom))
    p.defined(by=auto(inhabited, gat_finite))


at_infimum = Lemma(
    "ordinal.at-optimum",
    title="A* is the greatest lower bound of the risk of AT",
    source=PAPER.at("Section 3.1"),
    definitions=OPTIMA,
    statement=f"""all(
        M <= AT_optimum(k, phi, p) <= AT_risk(k, phi, p, alpha)
        for k in naturals {FLOORED} for p in simplex(labels(k))
        for M in reals if all(AT_risk(k, phi, p, beta) >= M for beta in S(k))
        for alpha in S(k))""",
)


@at_infimum.proof
def _(p: Proof) -> None:
    axiom = p.axiom("infimum", D="S(k)", f="AT_risk(k, phi, p)", a="alpha", M="M")
    p.conclude(by=auto(AT_optimum, axiom))
    p.defined(by=auto(inhabited, at_finite))
