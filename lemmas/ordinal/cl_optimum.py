"""Equation 22: the optimal risk of CL is the entropy, and where it is attained."""

from lemmas.classic.information import gibbs, shannon_entropy
from lemmas.ordinal.absolute_error import cumulative, cumulative_order
from lemmas.ordinal.cl_model import (
    CL,
    CL_REBUILT,
    LINKS,
    NO_INFINITY,
    CL_finite,
    CL_minimiser,
    CL_risk,
    as_cross_entropy,
    matching,
    model,
)
from lemmas.ordinal.notation import PAPER
from proofs import Lemma, Proof, Theorem, auto, example, termwise

RISING = "for k in naturals if k >= 2 for sigma in functions(reals, open_unit) if link(sigma)"
ONTO = f"{RISING} for inverse in functions(open_unit, reals) if inverts(inverse, sigma)"

lower_bound = Lemma(
    "ordinal.cl-lower-bound",
    title="The risk of CL is at least the entropy",
    source=PAPER.at("Equation 22, the bound"),
    definitions=LINKS,
    says="The risk is at least the entropy of p, with equality exactly when σ(αᵢ) = uᵢ for each i.",
    differs=NO_INFINITY,
    statement=f"""all(
        implies(CL_finite(k, sigma, p, alpha), CL_risk(k, sigma, p, alpha) >= shannon_entropy(k, p))
        and (CL_finite(k, sigma, p, alpha) and CL_risk(k, sigma, p, alpha) == shannon_entropy(k, p))
            == all(sigma(alpha[i]) == cumulative(k, p, i) for i in range(1, k))
        {RISING}
        for p in simplex(labels(k)) for alpha in S(k))""",
)


@lower_bound.proof
def _(p: Proof) -> None:
    p.let("q(y: int)", "likelihood(k, sigma, alpha, y)")
    p.let("finite", "CL_finite(k, sigma, p, alpha)")
    p.let("risk", "CL_risk(k, sigma, p, alpha)")
    same = "all(q(y) == p[y] for y in labels(k))"
    inside = p.have("q in simplex(labels(k))", by=auto(model))
    with p.prove(
        "implies(finite, risk >= shannon_entropy(k, p) and (risk == shannon_entropy(k, p)) "
        f"== {same})"
    ) as bound:
        support = bound.have("all(q(y) > 0 for y in labels(k) if p[y] > 0)", by=auto(CL_finite))
        bound.conclude(by=auto(inside, support, as_cross_entropy, gibbs))
    exact = p.have(f"implies({same}, finite)", by=auto(CL_finite))
    p.conclude(by=auto(bound, exact, matching))
    p.defined(by=auto(CL_finite))


fit = Lemma(
    "ordinal.cl-fit",
    title="The decision that fits a distribution",
    source=PAPER.at("Equation 22, the minimiser"),
    definitions=LINKS,
    says="If each uᵢ lies strictly between 0 and 1, some decision has σ(αᵢ) = uᵢ for each i.",
    statement=f"""all(
        any(all(sigma(alpha[i]) == cumulative(k, p, i) for i in range(1, k)) for alpha in S(k))
        {ONTO}
        for p in simplex(labels(k)) if all(0 < cumulative(k, p, i) < 1 for i in range(1, k)))""",
)


@fit.proof
def _(p: Proof) -> None:
    p.let("best(i: int)", "inverse(cumulative(k, p, i))")
    with p.prove("all(sigma(best(i)) == cumulative(k, p, i) for i in range(1, k))") as fits:
        fits.conclude(by=auto(p.given("inverts(inverse, sigma)").at(t="cumulative(k, p, i)")))
    with p.prove("all(best(i) <= best(i + 1) for i in range(1, k - 1))") as order:
        rises = p.given("link(sigma)").at(x="best(i + 1)", z="best(i)")
        order.conclude(by=auto(rises, fits, fits.at(i="i + 1"), cumulative_order))
    inside = p.have("best in S(k)", by=auto(order))
    p.conclude(by=example("best", inside, fits))


approach = Lemma(
    "ordinal.cl-approach",
    title="The risk of CL comes as close to the entropy as one likes",
    source=PAPER.at("Equation 22, the infimum"),
    definitions=LINKS,
    says="This holds also where the first or last label has probability 0, "
    "and no decision is optimal.",
    differs=NO_INFINITY,
    statement=f"""all(
        any(CL_finite(k, sigma, p, alpha) and CL_risk(k, sigma, p, alpha)
            <= shannon_entropy(k, p) + eps
            for alpha in S(k))
        {ONTO}
        for p in simplex(labels(k)) for eps in reals if eps > 0)""",
)


@approach.proof
def _(p: Proof) -> None:
    p.obtain(
        "any(0 < w < 1 and w == exp(-eps) for w in reals)",
        by=example(
            "exp(-eps)", p.axiom("exp_increasing", x="-eps", y="0"), p.axiom("exp_tangent", x="0")
        ),
    )
    p.obtain("any(d > 0 and d * k == 1 - w for d in reals)", by=example("(1 - w) / k"))
    p.let("q(y: int)", "w * p[y] + d", why="Mix p with a little of the uniform distribution.")
    with p.prove("all(q(y) >= d for y in labels(k))") as positive:
        positive.have("p[y] >= 0")
    total = p.have("sum(q(y) for y in labels(k)) == 1")
    inside = p.have("q in simplex(labels(k))", by=auto(positive, total))
    with p.prove("all(0 < cumulative(k, q, i) < 1 for i in range(1, k))") as interior:
        ends = interior.have(
            """sum(d for y in labels(k) if y == 1) <= cumulative(k, q, i)
               <= sum(q(y) for y in labels(k)) - sum(d for y in labels(k) if y == k)""",
            by=termwise(cumulative, then=auto(positive)),
        )
        interior.conclude(by=auto(ends, total))
    fits = p.obtain(
        "any(all(sigma(alpha[i]) == cumulative(k, q, i) for i in range(1, k)) for alpha in S(k))",
        by=auto(inside, interior, fit.at(p="q")),
    )
    same = p.have(
        "all(likelihood(k, sigma, alpha, y) == q(y) for y in labels(k))",
        by=auto(inside, fits, matching.at(p="q")),
    )
    finite = p.have("CL_finite(k, sigma, p, alpha)", by=auto(CL_finite, same, positive))
    with p.prove(
        """all(log(z) >= log(x) - eps for x in reals if x > 0 for z in reals if z >= w * x)"""
    ) as logs:
        sign = logs.have("z > 0")
        law = logs.axiom("exp_sum", x="log(x)", y="-eps")
        below = logs.have(
            "exp(log(x) - eps) <= exp(log(z))",
            by=auto(sign, law, logs.axiom("exp_log", x="x"), logs.axiom("exp_log", x="z")),
        )
        logs.conclude(by=auto(below, logs.axiom("exp_increasing", x="log(z)", y="log(x) - eps")))
    with p.prove(
        "all(p[y] * CL(k, sigma, y, alpha) <= eps * p[y] - p[y] * log(p[y]) for y in labels(k) "
        "if p[y] > 0)"
    ) as each:
        each.have(
            "CL(k, sigma, y, alpha) <= eps - log(p[y])",
            by=auto(CL, same, logs.at(x="p[y]", z="likelihood(k, sigma, alpha, y)")),
        )
    close = p.have(
        "CL_risk(k, sigma, p, alpha) <= shannon_entropy(k, p) + eps * sum(p[y] for y in labels(k))",
        by=termwise(CL_risk, shannon_entropy, then=auto(each)),
    )
    p.conclude(by=example("alpha", finite, close, then=auto()))
    p.defined(by=auto(CL_finite))


minimisers = Lemma(
    "ordinal.cl-minimisers",
    title="The minimisers of CL",
    source=PAPER.at("Equation 22, the minimiser"),
    definitions=LINKS,
    says="A decision is a minimiser exactly when σ(αᵢ) = uᵢ for each i. So there is none "
    "if some uᵢ is 0 or 1.",
    differs=NO_INFINITY,
    statement=f"""all(
        CL_minimiser(k, sigma, p, alpha) == all(sigma(alpha[i]) == cumulative(k, p, i)
            for i in range(1, k))
        {ONTO}
        for p in simplex(labels(k)) for alpha in S(k))""",
)


@minimisers.proof
def _(p: Proof) -> None:
    p.let("risk(a: int -> real)", "CL_risk(k, sigma, p, a)")
    p.let("H", "shannon_entropy(k, p)")
    with p.prove("implies(CL_minimiser(k, sigma, p, alpha) and risk(alpha) > H, False)") as forth:
        least = forth.have(
            "all(risk(alpha) <= risk(beta) for beta in S(k) if CL_finite(k, sigma, p, beta))",
            by=auto(CL_minimiser),
        )
        forth.obtain(
            "any(CL_finite(k, sigma, p, near) and risk(near) <= H + (risk(alpha) - H) / 2 "
            "for near in S(k))",
            by=auto(approach.at(eps="(risk(alpha) - H) / 2")),
        )
        forth.conclude(by=auto(least.at(beta="near")))
    with p.prove("all(risk(beta) >= H for beta in S(k) if CL_finite(k, sigma, p, beta))") as above:
        above.conclude(by=auto(lower_bound.at(alpha="beta")))
    back = p.have(
        "implies(CL_finite(k, sigma, p, alpha) and risk(alpha) "
        "== H, CL_minimiser(k, sigma, p, alpha))",
        by=auto(CL_minimiser, above),
    )
    finite = p.have(
        "implies(CL_minimiser(k, sigma, p, alpha), CL_finite(k, sigma, p, alpha))",
        by=auto(CL_minimiser),
    )
    p.conclude(by=auto(forth, back, finite, lower_bound))
    p.defined(by=auto(CL_finite))


cl_optimum = Theorem(
    "ordinal.cl-optimum",
    title="The optimal risk of CL",
    source=PAPER.at("Equation 22"),
    definitions=LINKS,
    says="The infimum of the risk of CL is −Σ pᵢ log pᵢ. It is attained where σ(αᵢ) = uᵢ, "
    "and such a decision exists when each 0 < uᵢ < 1.",
    differs="The paper prints the sum without its minus sign. The infimum is spelled out, as a "
    "lower bound that is approached. "
    f"The link is an increasing bijection onto (0, 1). {NO_INFINITY} {CL_REBUILT}",
    statement=f"""all(
        all(CL_risk(k, sigma, p, alpha) >= shannon_entropy(k, p) for alpha in S(k)
            if CL_finite(k, sigma, p, alpha))
        and all(any(CL_finite(k, sigma, p, alpha) and CL_risk(k, sigma, p, alpha)
            <= shannon_entropy(k, p) + eps
                    for alpha in S(k)) for eps in reals if eps > 0)
        and all(CL_finite(k, sigma, p, alpha) and CL_risk(k, sigma, p, alpha)
            == shannon_entropy(k, p)
                for alpha in S(k) if all(sigma(alpha[i]) == cumulative(k, p, i)
                    for i in range(1, k)))
        and implies(all(0 < cumulative(k, p, i) < 1 for i in range(1, k)),
                    any(all(sigma(alpha[i]) == cumulative(k, p, i) for i in range(1, k))
                        for alpha in S(k)))
        {ONTO}
        for p in simplex(labels(k)))""",
)


@cl_optimum.proof
def _(p: Proof) -> None:
    risk, finite = "CL_risk(k, sigma, p, alpha)", "CL_finite(k, sigma, p, alpha)"
    with p.prove(f"all({risk} >= shannon_entropy(k, p) for alpha in S(k) if {finite})") as above:
        above.conclude(by=auto(lower_bound))
    with p.prove(
        f"""all({finite} and {risk} == shannon_entropy(k, p)
                for alpha in S(k) if all(sigma(alpha[i]) == cumulative(k, p, i)
                    for i in range(1, k)))"""
    ) as attained:
        attained.conclude(by=auto(lower_bound))
    p.conclude(
        by=auto(
            above,
            attained,
            approach,
            fit,
        )
    )
    p.defined(by=auto(CL_finite))


cl_optimum_as_printed = Lemma(
    "ordinal.cl-optimum.as-printed",
    title="The optimal risk of CL, with the printed sign",
    source=PAPER.at("Equation 22, as printed"),
    definitions=LINKS,
    says="At the minimiser, where σ(αᵢ) = uᵢ, the risk of CL is Σ pᵢ log pᵢ.",
    differs="With the rebuilt CL, only a minus sign is missing: the minimiser is right, "
    "and Theorem 7 stands. The sum is printed in the paper's prose. "
    f"{CL_REBUILT} The finding rests on that rebuilt formula, "
    "and on the sign as our copy shows it.",
    statement=f"""all(
        CL_risk(k, sigma, p, alpha) == sum(p[y] * log(p[y]) for y in labels(k) if p[y] > 0)
        {ONTO}
        for p in simplex(labels(k)) for alpha in S(k)
        if all(sigma(alpha[i]) == cumulative(k, p, i) for i in range(1, k)))""",
    expected="refuted",
    corrected_by=cl_optimum,
)
