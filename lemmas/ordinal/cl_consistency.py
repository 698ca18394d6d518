"""Theorem 7, and excess risk bounds for CL: one that fails, and one that holds."""

from lemmas.classic.information import pinsker
from lemmas.ordinal.absolute_error import absolute_excess, cumulative, excess_risk
from lemmas.ordinal.cl_model import (
    CL_REBUILT,
    LINKS,
    NO_INFINITY,
    CL_consistent,
    CL_finite,
    as_cross_entropy,
    model,
)
from lemmas.ordinal.cl_optimum import ONTO, RISING, lower_bound, minimisers
from lemmas.ordinal.notation import PAPER, Bayes
from lemmas.ordinal.prediction import prediction
from proofs import Lemma, Proof, Theorem, auto, example, extremum, termwise

bayes_signs = Lemma(
    "ordinal.bayes-signs",
    title="The Bayes decisions for the absolute error",
    source=PAPER.at("Equation 16, a consequence"),
    definitions=LINKS,
    says="A decision is Bayes exactly when no threshold is on the wrong side of 0.",
    statement="""all(
        Bayes(k, absolute, p, pred(k, alpha))
        == all(cumulative(k, p, i) <= 1/2 if alpha[i] < 0 else cumulative(k, p, i) >= 1/2
            for i in range(1, k))
        for k in naturals if k >= 2 for p in simplex(labels(k)) for alpha in S(k))""",
)
_COST = """abs(2 * cumulative(k, p, i) - 1)
           if alpha[i] >= 0 and cumulative(k, p, i) < 1/2 or alpha[i] < 0
               and cumulative(k, p, i) > 1/2 else 0"""


@bayes_signs.proof
def _(p: Proof) -> None:
    p.let("cost(i: int)", _COST)
    p.let(
        "right(i: int)",
        "cumulative(k, p, i) <= 1/2 if alpha[i] < 0 else cumulative(k, p, i) >= 1/2",
    )
    p.let("total", "sum(cost(i) for i in range(1, k))")
    p.let("R(j: int)", "L(k, absolute, p, j)")
    p.obtain("any(R(b) == min(R(j) for j in labels(k)) for b in labels(k))", by=extremum())
    least = p.have("all(R(b) <= R(j) for j in labels(k))")
    excess = p.have(
        "R(pred(k, alpha)) - R(b) == total",
        by=auto(excess_risk, absolute_excess),
    )
    with p.prove(
        "implies(Bayes(k, absolute, p, pred(k, alpha)), all(right(j) for j in range(1, k)))"
    ) as forth:
        part = forth.have("total >= cost(j)", by=termwise(apart="j"))
        forth.conclude(by=auto(part, excess, forth.given("Bayes(k, absolute, p, pred(k, alpha))")))
    with p.prove(
        "implies(all(right(j) for j in range(1, k)), Bayes(k, absolute, p, pred(k, alpha)))"
    ) as back:
        none = back.have("total <= 0", by=termwise())
        back.conclude(by=auto(Bayes, none, excess, least))
    p.conclude(by=auto(forth, back))
    p.defined(by=auto(prediction))


on_models = Lemma(
    "ordinal.cl-consistency.models",
    title="Consistency of CL, without minimisers",
    source=PAPER.at("Theorem 7, proof"),
    definitions=LINKS,
    says="CL is consistent exactly when each decision is Bayes "
    "for the distribution that it stands for.",
    statement=f"""all(
        CL_consistent(k, sigma)
        == all(Bayes(k, absolute, likelihood(k, sigma, alpha), pred(k, alpha)) for alpha in S(k))
        {ONTO})""",
)


@on_models.proof
def _(p: Proof) -> None:
    own = "all(Bayes(k, absolute, likelihood(k, sigma, alpha), pred(k, alpha)) for alpha in S(k))"
    q = "likelihood(k, sigma, alpha)"
    with p.prove(f"implies(CL_consistent(k, sigma), {own})") as forth:
        inside = forth.have(f"{q} in simplex(labels(k))", by=auto(model))
        equal = forth.have(
            f"all(sigma(alpha[i]) == cumulative(k, {q}, i) for i in range(1, k))", by=auto(model)
        )
        best = forth.have(
            f"CL_minimiser(k, sigma, {q}, alpha)",
            by=auto(inside, equal, minimisers.at(p=q)),
        )
        forth.conclude(by=auto(inside, best, forth.given("CL_consistent(k, sigma)").at(p=q)))
    with p.prove(
        f"""implies({own}, all(Bayes(k, absolute, p, pred(k, alpha)) for p in simplex(labels(k))
                               for alpha in S(k) if CL_minimiser(k, sigma, p, alpha)))"""
    ) as back:
        inside = back.have(f"{q} in simplex(labels(k))", by=auto(model))
        equal = back.have(
            "all(sigma(alpha[i]) == cumulative(k, p, i) for i in range(1, k))",
            by=auto(minimisers),
        )
        right = (
            "all(cumulative(k, {0}, i) <= 1/2 if alpha[i] < 0 else cumulative(k, {0}, i) >= "
            "1/2 for i in range(1, k))"
        )
        modelled = back.have(right.format(q), by=auto(inside, back.given(own), bayes_signs.at(p=q)))
        true = back.have(right.format("p"), by=auto(modelled, equal, model))
        back.conclude(by=auto(true, bayes_signs))
    folded = p.have(f"implies({own}, CL_consistent(k, sigma))", by=auto(CL_consistent, back))
    p.conclude(by=auto(forth, folded))
    p.defined(by=auto(CL_finite, prediction))


cl_consistency = Theorem(
    "ordinal.cl-consistency",
    title="When CL is Fisher consistent",
    source=PAPER.at("Theorem 7"),
    definitions=LINKS,
    says="CL is consistent exactly when (2t − 1) σ⁻¹(t) > 0 "
    "for each t ≠ 1/2, that is, when σ(0) = 1/2.",
    differs="Consistency is stated at each p, which is the criterion of Lemma 2. The paper's "
    "invertible link is read as an increasing "
    f"bijection onto (0, 1), and Equation 23 is rebuilt from the proof. {NO_INFINITY} {CL_REBUILT}",
    statement=f"""all(
        CL_consistent(k, sigma) == all((2 * t - 1) * inverse(t) > 0 for t in open_unit if t != 1/2)
        and CL_consistent(k, sigma) == (sigma(0) == 1/2)
        {ONTO})""",
)


@cl_consistency.proof
def _(p: Proof) -> None:
    own = "all(Bayes(k, absolute, likelihood(k, sigma, alpha), pred(k, alpha)) for alpha in S(k))"
    agrees = "all((2 * t - 1) * inverse(t) > 0 for t in open_unit if t != 1/2)"
    rises, undoes = p.given("link(sigma)"), p.given("inverts(inverse, sigma)")
    values = p.have("all(0 < sigma(x) < 1 for x in reals)")
    with p.prove(
        """all(Bayes(k, absolute, likelihood(k, sigma, alpha), pred(k, alpha))
               == all(sigma(alpha[i]) <= 1/2 if alpha[i] < 0 else sigma(alpha[i]) >= 1/2
                   for i in range(1, k)) for alpha in S(k))"""
    ) as signs:
        inside = signs.have("likelihood(k, sigma, alpha) in simplex(labels(k))", by=auto(model))
        signs.conclude(by=auto(inside, model, bayes_signs.at(p="likelihood(k, sigma, alpha)")))
    with p.prove(f"implies(sigma(0) == 1/2, {own})") as enough:
        with enough.prove(
            "all(sigma(alpha[i]) <= 1/2 if alpha[i] < 0 else sigma(alpha[i]) >= 1/2 "
            "for i in range(1, k))"
        ) as right:
            right.conclude(by=auto(rises.at(x="alpha[i]", z="0"), rises.at(x="0", z="alpha[i]")))
        enough.conclude(by=auto(right, signs))
    p.let("m", "(sigma(0) + 1/2) / 2")
    between = p.have(
        "0 < m < 1 and sigma(inverse(m)) == m and (sigma(0) == 1/2 or (inverse(m) < 0) "
        "== (m > 1/2))",
        by=auto(
            values.at(x="0"),
            undoes.at(t="m"),
            rises.at(x="inverse(m)", z="0"),
            rises.at(x="0", z="inverse(m)"),
        ),
        why="Unless σ(0) = 1/2, the inverse has the wrong sign half way between them.",
    )
    with p.prove(f"implies({own}, sigma(0) == 1/2)") as needed:
        needed.let("flat(i: int)", "inverse(m)")
        inside = needed.have("flat in S(k)")
        wrong = needed.have(
            "all(sigma(flat(i)) <= 1/2 if flat(i) < 0 else sigma(flat(i)) >= 1/2 "
            "for i in range(1, k))",
            by=auto(inside, needed.given(own).at(alpha="flat"), signs.at(alpha="flat")),
        )
        needed.conclude(by=auto(between, wrong.at(i="1")))
    with p.prove(f"implies(sigma(0) == 1/2, {agrees})") as forth:
        forth.conclude(
            by=auto(undoes, rises.at(x="inverse(t)", z="0"), rises.at(x="0", z="inverse(t)"))
        )
    with p.prove(f"implies({agrees}, sigma(0) == 1/2)") as back:
        back.conclude(by=auto(between, back.given(agrees).at(t="m")))
    centred = p.have(
        "CL_consistent(k, sigma) == (sigma(0) == 1/2)",
        by=auto(enough, needed, on_models),
    )
    p.conclude(by=auto(centred, forth, back))
    p.defined(by=auto(CL_finite, prediction))


cloglog_consistency = Lemma(
    "ordinal.cloglog-consistency",
    title="CL with the complementary log-log link",
    source=PAPER.beyond(),
    definitions=LINKS,
    says="CL with σ(t) = 1 − exp(−exp(t)) is consistent.",
    differs="The paper does not claim this. Each decision is tested at the one distribution for "
    "which it is a minimiser. By ordinal.cl-consistency.models that is the same as "
    "consistency, given that this σ is an increasing bijection onto (0, 1), which is not "
    f"proved here. {CL_REBUILT}",
    statement="""all(
        Bayes(k, absolute, likelihood(k, cloglog, alpha), pred(k, alpha))
        for k in naturals if k >= 2 for alpha in S(k))""",
    expected="refuted",
)

cl_at_bound = Lemma(
    "ordinal.cl-at-bound",
    title="The bound of logistic AT, for logistic CL",
    source=PAPER.at("Section 3.1, the example"),
    definitions=LINKS,
    says="Theorem 6 with γ(t) = t²/2 holds for logistic CL.",
    differs="The paper too says that this is false. Our copy lacks its counterexample, "
    "and the bound is rebuilt. "
    f"The optimal risk is written as the entropy, by Equation 22. {NO_INFINITY} {CL_REBUILT}"
    " The refutation rests on the rebuilt division of A − A* by k − 1. Without it the "
    "bound holds: see ordinal.cl-excess-bound.",
    statement="""all(
        (excess_risk(k, absolute, p, alpha) / (k - 1))**2 / 2
        <= (CL_risk(k, sigmoid, p, alpha) - shannon_entropy(k, p)) / (k - 1)
        for k in naturals if k >= 2 for p in simplex(labels(k)) for alpha in S(k)
        if CL_finite(k, sigmoid, p, alpha))""",
    expected="refuted",
)

cl_excess_bound = Theorem(
    "ordinal.cl-excess-bound",
    title="An excess risk bound for CL",
    source=PAPER.beyond(),
    definitions=LINKS,
    says="If σ is an increasing bijection onto (0, 1) with σ(0) = 1/2, then ((L − L*)/(k − "
    "1))²/2 ≤ A − A*.",
    differs="The bound is on conditional risks. A* is written as the entropy, which it equals by "
    "Equation 22. The formal statement also covers a σ that is not onto, and then bounds "
    f"only A minus the entropy. {NO_INFINITY} {CL_REBUILT}",
    statement=f"""all(
        (excess_risk(k, absolute, p, alpha) / (k - 1))**2 / 2
            <= CL_risk(k, sigma, p, alpha) - shannon_entropy(k, p)
        {RISING}
        if sigma(0) == 1/2 for p in simplex(labels(k)) for alpha in S(k)
            if CL_finite(k, sigma, p, alpha))""",
)


@cl_excess_bound.proof
def _(p: Proof) -> None:
    p.let("cost(i: int)", _COST)
    p.let("q(y: int)", "likelihood(k, sigma, alpha, y)")
    p.let("D", "CL_risk(k, sigma, p, alpha) - shannon_entropy(k, p)")
    p.let("E", "excess_risk(k, absolute, p, alpha)")
    fits, rises = model, p.given("link(sigma)")
    inside = p.have("q in simplex(labels(k))", by=auto(fits))
    support = p.have("all(q(y) > 0 for y in labels(k) if p[y] > 0)", by=auto(CL_finite))
    sign = p.have("D >= 0", by=auto(lower_bound))
    p.obtain(
        "any(s >= 0 and s**2 == 2 * D for s in reals)", by=example("sqrt(2 * D)", sign, then=auto())
    )
    with p.prove(
        "all(cost(i) <= s for i in range(1, k))",
        why="Merge the labels on each side of a wrong threshold.",
    ) as each:
        each.let("t", "2 * cumulative(k, p, i) - 1")
        with each.case("cost(i) > 0") as wrong:
            side = wrong.have(
                "(cumulative(k, q, i) < 1/2) == (alpha[i] < 0)",
                by=auto(fits, rises.at(x="alpha[i]", z="0"), rises.at(x="0", z="alpha[i]")),
            )
            across = wrong.have("t * (2 * cumulative(k, q, i) - 1) <= 0", by=auto(side))
            merged = wrong.have(
                "t**2 / 2 <= cross_entropy(k, p, q) - shannon_entropy(k, p)",
                by=auto(
                    cumulative,
                    inside,
                    support,
                    across,
                    pinsker,
                ),
            )
            wrong.have("t**2 <= s**2", by=auto(merged, as_cross_entropy))
    total = p.have(
        "0 <= sum(cost(i) for i in range(1, k)) <= sum(s for i in range(1, k))",
        by=termwise(then=auto(each)),
    )
    bounded = p.have("0 <= E <= (k - 1) * s", by=auto(total, absolute_excess))
    p.have("0 <= E / (k - 1) <= s", by=auto(bounded))
    p.defined(by=auto(CL_finite, prediction))
