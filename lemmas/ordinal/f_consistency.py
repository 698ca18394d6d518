"""Section 4: consistency within a class of decisions θ_i − f(x) that holds the true model."""

from lemmas.classic.logistic import proper, sigmoid
from lemmas.ordinal.binary_risk import at_as_binary
from lemmas.ordinal.cl_consistency import centred
from lemmas.ordinal.cl_model import CL_REBUILT, LINKS, NO_INFINITY, CL_finite, link
from lemmas.ordinal.cl_optimum import lower_bound
from lemmas.ordinal.notation import PAPER
from lemmas.ordinal.prediction import prediction
from proofs import Definitions, Lemma, Proof, Theorem, applying, auto, termwise

THRESHOLDS = Definitions(LINKS)
shifted = THRESHOLDS.define(
    "shifted(theta: int -> real, z: real, i: int)",
    "theta[i] - z",
    "The decision with thresholds θ and score z.",
)

sigmoid_link = Lemma(
    "ordinal.sigmoid-link",
    title="The logistic function is a link",
    source=PAPER.at("Section 2"),
    definitions=THRESHOLDS,
    statement="""all(0 < sigmoid(x) < 1 for x in reals) and sigmoid(0) == 1/2
        and sigmoid in functions(reals, open_unit) and link(sigmoid)""",
)


@sigmoid_link.proof
def _(p: Proof) -> None:
    order = p.have("all(0 < exp(-z) < exp(-x) for x in reals for z in reals if x < z)")
    p.conclude(by=auto(link, sigmoid, order))


pointwise = Lemma(
    "ordinal.f-consistency.pointwise",
    title="Only a Bayes decision does as well as the true log-odds",
    source=PAPER.at("Section 4, rebuilt"),
    definitions=THRESHOLDS,
    says="Under logistic AT and CL, a decision has at least the risk of the true log-odds, "
    "and more unless it is Bayes.",
    differs=NO_INFINITY,
    statement="""all(
        AT_risk(k, logistic, p, best) <= AT_risk(k, logistic, p, alpha)
        and (AT_risk(k, logistic, p, best) < AT_risk(k, logistic, p, alpha)
            or Bayes(k, absolute, p, pred(k, alpha)))
        and CL_finite(k, sigmoid, p, best)
        and implies(CL_finite(k, sigmoid, p, alpha),
                    CL_risk(k, sigmoid, p, best) <= CL_risk(k, sigmoid, p, alpha)
                    and (CL_risk(k, sigmoid, p, best) < CL_risk(k, sigmoid, p, alpha)
                        or Bayes(k, absolute, p, pred(k, alpha))))
        for k in naturals if k >= 2 for p in simplex(labels(k))
        for best in S(k) if all(sigmoid(best[i]) == cumulative(k, p, i) for i in range(1, k))
        for alpha in S(k))""",
)


@pointwise.proof
def _(p: Proof) -> None:
    p.let("F(i: int, x: real)", "binary_risk(logistic, cumulative(k, p, i), x)")
    p.let("total", "sum(F(i, alpha[i]) - F(i, best[i]) for i in range(1, k))")
    rises = p.have("link(sigmoid)", by=auto(sigmoid_link))
    with p.prove(
        "all(alpha[i] == best[i] or F(i, alpha[i]) > F(i, best[i]) for i in range(1, k))"
    ) as each:
        apart = rises.at(x="alpha[i]", z="best[i]"), rises.at(x="best[i]", z="alpha[i]")
        each.conclude(by=auto(*apart, proper.at(z="best[i]", x="alpha[i]")))
    lower = p.have("total >= 0", by=termwise(each))
    strict = p.have("all(total > 0 for j in range(1, k) if alpha[j] != best[j])", by=termwise(each))
    tight = p.have(
        "total > 0 or all(sigmoid(alpha[i]) == cumulative(k, p, i) for i in range(1, k))",
        by=auto(strict),
    )
    split = at_as_binary.at(phi="logistic")
    at = p.have(
        "AT_risk(k, logistic, p, alpha) - AT_risk(k, logistic, p, best) == total",
        by=auto(split, split.at(alpha="best")),
    )
    bayes, bound = centred.at(sigma="sigmoid"), lower_bound.at(sigma="sigmoid")
    p.conclude(by=auto(bayes, lower, tight, at, sigmoid_link, bound, bound.at(alpha="best")))
    p.defined(by=auto(CL_finite, prediction))


_AT_NO_WORSE = """
    sum(mu[x] * AT_risk(k, logistic, eta[x], shifted(theta, f[x])) for x in labels(n) if mu[x] > 0)
    <= sum(mu[x] * AT_risk(k, logistic, eta[x], shifted(tau, h[x])) for x in labels(n) if mu[x] > 0)
"""
# The implication is the order of the extended reals. The proof shows that its premise holds.
_CL_NO_WORSE = """
    all(CL_finite(k, sigmoid, eta[x], shifted(theta, f[x])) for x in labels(n) if mu[x] > 0)
    and implies(
        all(CL_finite(k, sigmoid, eta[x], shifted(tau, h[x])) for x in labels(n) if mu[x] > 0),
        sum(mu[x] * CL_risk(k, sigmoid, eta[x], shifted(theta, f[x]))
            for x in labels(n) if mu[x] > 0)
        <= sum(mu[x] * CL_risk(k, sigmoid, eta[x], shifted(tau, h[x]))
               for x in labels(n) if mu[x] > 0))
"""

f_consistency = Theorem(
    "ordinal.f-consistency",
    title="Logistic AT and CL are F-consistent",
    source=PAPER.at("Section 4, rebuilt"),
    definitions=THRESHOLDS,
    says="If logit uᵢ(x) = τᵢ − h(x) for a member of the threshold class, each minimiser of "
    "logistic AT or CL over that class is Bayes for the absolute error at each input of "
    "positive mass.",
    differs="Our copy lacks Section 4, and says only that two surrogates are F-consistent under "
    "some conditions. The choice of logistic AT and CL, and the hypothesis, are a "
    "reconstruction that could not be compared with the paper. There are finitely many "
    "inputs. The class is not named: the claim covers each θ and f whose risk is at most "
    "that of τ and h, and so each minimiser over any class that holds τ and h. "
    f"{NO_INFINITY} {CL_REBUILT}",
    statement=f"""all(
        Bayes(k, absolute, eta[z], pred(k, shifted(theta, f[z])))
        for k in naturals if k >= 2 for n in naturals if n >= 1 for mu in simplex(labels(n))
        for eta in functions(labels(n), simplex(labels(k))) for tau in S(k)
            for h in vectors(labels(n))
        if all(sigmoid(shifted(tau, h[x], i)) == cumulative(k, eta[x], i)
               for x in labels(n) for i in range(1, k))
        for theta in S(k) for f in vectors(labels(n)) if {_AT_NO_WORSE} or {_CL_NO_WORSE}
        for z in labels(n) if mu[z] > 0)""",
)


@f_consistency.proof
def _(p: Proof) -> None:
    p.let("fitted(x: int, i: int)", "shifted(theta, f[x], i)")
    p.let("true(x: int, i: int)", "shifted(tau, h[x], i)")
    p.let("right(x: int)", "Bayes(k, absolute, eta[x], pred(k, fitted(x)))")
    inside = p.have(
        "all(true(x) in S(k) and fitted(x) in S(k) for x in labels(n))", by=auto(shifted)
    )
    at_x = pointwise.at(p="eta[x]", best="true(x)", alpha="fitted(x)")
    with p.prove("all(CL_finite(k, sigmoid, eta[x], true(x)) for x in labels(n))") as finite:
        finite.conclude(by=applying(at_x, inside))
    for risk, condition in (
        ("AT_risk(k, logistic, eta[x], a)", _AT_NO_WORSE),
        ("CL_risk(k, sigmoid, eta[x], a)", _CL_NO_WORSE),
    ):
        with p.case(condition, why="No input can make up for a loss at another.") as case:
            case.let("risk(x: int, a: int -> real)", risk)
            case.let("gap(x: int)", "risk(x, fitted(x)) - risk(x, true(x))")
            case.let("total", "sum(mu[x] * gap(x) for x in labels(n) if mu[x] > 0)")
            with case.prove(
                "all(gap(x) >= 0 and (gap(x) > 0 or right(x)) for x in labels(n) if mu[x] > 0)"
            ) as each:
                each.conclude(by=applying(at_x, inside))
            part = case.have("total >= mu[z] * gap(z)", by=termwise(each, apart="z", over="x"))
            none = case.have("total <= 0", by=auto(finite))
            case.conclude(by=auto(part, none, each.at(x="z")))
    p.defined(by=auto(CL_finite, shifted, prediction))
