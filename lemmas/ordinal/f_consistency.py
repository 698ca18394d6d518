"""Section 4: consistency within a class of decisions θ_i − f(x) that holds the true model."""

from lemmas.classic.information import log_ratio, surprise
from lemmas.ordinal.binary_risk import at_as_binary, binary_risk
from lemmas.ordinal.cl_consistency import bayes_signs
from lemmas.ordinal.cl_model import CL_REBUILT, LINKS, NO_INFINITY, CL_finite, link, sigmoid
from lemmas.ordinal.cl_optimum import lower_bound
from lemmas.ordinal.notation import PAPER
from lemmas.ordinal.prediction import prediction
from lemmas.ordinal.surrogates import logistic
from proofs import Definitions, Lemma, Proof, Theorem, auto, identity, linear, termwise

THRESHOLDS = Definitions(LINKS, {"binary_risk": binary_risk})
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
    with p.prove("all(0 < sigmoid(x) < 1 for x in reals)") as values:
        values.conclude(by=auto(sigmoid))
    with p.prove("all(sigmoid(x) < sigmoid(z) for x in reals for z in reals if x < z)") as rises:
        order = rises.have("0 < exp(-z) < exp(-x)")
        rises.conclude(by=auto(sigmoid, order))
    centre = p.have("sigmoid(0) == 1/2", by=auto(sigmoid))
    p.conclude(by=auto(link, values, rises, centre))


proper = Lemma(
    "ordinal.logistic-proper",
    title="The logistic loss is strictly proper",
    source=PAPER.at("Section 4, rebuilt"),
    definitions=THRESHOLDS,
    statement="""all(
        binary_risk(logistic, sigmoid(z), z) < binary_risk(logistic, sigmoid(z), x)
        for z in reals for x in reals if sigmoid(x) != sigmoid(z))""",
)


@proper.proof
def _(p: Proof) -> None:
    with p.prove(
        "all(log(a) == -log(b) for a in reals if a > 0 for b in reals if a * b == 1)"
    ) as flip:
        sign = flip.have("b > 0")
        one = flip.have(
            "exp(log(a) + log(b)) == 1",
            by=auto(sign, flip.axiom("exp_sum", x="log(a)", y="log(b)")),
        )
        flip.conclude(
            by=auto(
                one,
                flip.axiom("exp_increasing", x="log(a) + log(b)", y="0"),
                flip.axiom("exp_increasing", x="0", y="log(a) + log(b)"),
                flip.axiom("exp_tangent", x="0"),
            )
        )
    with p.prove(
        "all(0 < sigmoid(t) < 1 and logistic(t) == -log(sigmoid(t)) and logistic(-t) "
        "== -log(1 - sigmoid(t)) for t in reals)"
    ) as logs:
        values = logs.have("0 < sigmoid(t) < 1", by=auto(sigmoid))
        signs = logs.have(
            "exp(t) > 0 and exp(-t) > 0 and exp(t) * exp(-t) == 1",
            by=auto(logs.axiom("exp_sum", x="t", y="-t")),
        )
        products = logs.have(
            "(1 + exp(-t)) * sigmoid(t) == 1 and (1 + exp(t)) * (1 - sigmoid(t)) == 1",
            by=auto(sigmoid, signs),
        )
        flips = (
            flip.at(a="1 + exp(-t)", b="sigmoid(t)"),
            flip.at(a="1 + exp(t)", b="1 - sigmoid(t)"),
        )
        logs.conclude(by=auto(logistic, values, signs, products, *flips))
    with p.prove(
        "all(a * log(b) - a * log(a) < b - a for a in reals if a > 0 for b in reals if b > 0 "
        "if a != b)"
    ) as strict:
        strict.conclude(by=auto(surprise, log_ratio.at(p="a", q="b", z="0")))
    p.let("s", "sigmoid(z)")
    p.let("r", "sigmoid(x)")
    values = p.have("0 < s < 1 and 0 < r < 1", by=auto(sigmoid))
    first = p.have("s * log(r) - s * log(s) < r - s", by=auto(values, strict.at(a="s", b="r")))
    second = p.have(
        "(1 - s) * log(1 - r) - (1 - s) * log(1 - s) < s - r",
        by=auto(values, strict.at(a="1 - s", b="1 - r")),
    )
    risks = [
        p.have(
            f"binary_risk(logistic, s, {t}) == -s * log(sigmoid({t})) - (1 - s) * log(1 - "
            f"sigmoid({t}))",
            by=identity(binary_risk, logs.at(t=t)),
        )
        for t in "xz"
    ]
    p.conclude(by=linear(first, second, *risks))


_TRUE = "all(sigmoid({a}) == cumulative(k, {p}, i) for i in range(1, k))"

pointwise = Lemma(
    "ordinal.f-consistency.pointwise",
    title="Only a Bayes decision does as well as the true log-odds",
    source=PAPER.at("Section 4, rebuilt"),
    definitions=THRESHOLDS,
    says="Under logistic AT and CL, a decision has at least the risk of the true log-odds, "
    "and more unless it is Bayes.",
    differs=NO_INFINITY,
    statement=f"""all(
        AT_risk(k, logistic, p, best) <= AT_risk(k, logistic, p, alpha)
        and (AT_risk(k, logistic, p, best) < AT_risk(k, logistic, p, alpha)
            or Bayes(k, absolute, p, pred(k, alpha)))
        and CL_finite(k, sigmoid, p, best)
        and implies(CL_finite(k, sigmoid, p, alpha),
                    CL_risk(k, sigmoid, p, best) <= CL_risk(k, sigmoid, p, alpha)
                    and (CL_risk(k, sigmoid, p, best) < CL_risk(k, sigmoid, p, alpha)
                        or Bayes(k, absolute, p, pred(k, alpha))))
        for k in naturals if k >= 2 for p in simplex(labels(k))
        for best in S(k) if {_TRUE.format(a="best[i]", p="p")} for alpha in S(k))""",
)


@pointwise.proof
def _(p: Proof) -> None:
    fits, true = _TRUE.format(a="alpha[i]", p="p"), p.given(_TRUE.format(a="best[i]", p="p"))
    p.let(
        "gap(i: int)",
        "binary_risk(logistic, cumulative(k, p, i), alpha[i]) - binary_risk(logistic, "
        "cumulative(k, p, i), best[i])",
    )
    p.let("total", "sum(gap(i) for i in range(1, k))")
    with p.prove(f"implies({fits}, Bayes(k, absolute, p, pred(k, alpha)))") as bayes:
        with bayes.prove(
            "all(cumulative(k, p, i) <= 1/2 if alpha[i] < 0 else cumulative(k, p, i) >= 1/2 "
            "for i in range(1, k))"
        ) as right:
            sides = sigmoid_link.at(x="alpha[i]", z="0"), sigmoid_link.at(x="0", z="alpha[i]")
            right.conclude(by=auto(sigmoid_link, *sides, right.given(fits)))
        bayes.conclude(by=auto(right, bayes_signs))
    with p.prove(
        "all(gap(i) >= 0 and (gap(i) > 0 or sigmoid(alpha[i]) == cumulative(k, p, i)) "
        "for i in range(1, k))"
    ) as each:
        rises = (
            sigmoid_link.at(x="alpha[i]", z="best[i]"),
            sigmoid_link.at(x="best[i]", z="alpha[i]"),
        )
        apart = each.have(
            "alpha[i] == best[i] or sigmoid(alpha[i]) != sigmoid(best[i])", by=auto(*rises)
        )
        each.conclude(by=auto(apart, true, proper.at(z="best[i]", x="alpha[i]")))
    lower = p.have("total >= 0", by=termwise(each))
    with p.prove(
        "implies(total <= 0, all(sigmoid(alpha[j]) == cumulative(k, p, j) for j in range(1, k)))"
    ) as tight:
        part = tight.have("total >= gap(j)", by=termwise(each, apart="j"))
        tight.conclude(by=auto(part, each.at(i="j")))
    split = at_as_binary.at(phi="logistic")
    at = p.have(
        "AT_risk(k, logistic, p, alpha) - AT_risk(k, logistic, p, best) == total",
        by=auto(split, split.at(alpha="best")),
    )
    bound = lower_bound.at(sigma="sigmoid")
    p.conclude(by=auto(bayes, lower, tight, at, sigmoid_link, bound, bound.at(alpha="best")))
    p.defined(by=auto(CL_finite, prediction))


_AT = "AT_risk(k, logistic, eta[{x}], shifted({theta}, {f}[{x}]))"
_CL = "CL_risk(k, sigmoid, eta[{x}], shifted({theta}, {f}[{x}]))"
_FINITE = (
    "all(CL_finite(k, sigmoid, eta[x], shifted({theta}, {f}[x])) for x in labels(n) if mu[x] > 0)"
)
_BAYES = "Bayes(k, absolute, eta[{x}], pred(k, shifted(theta, f[{x}])))"
_FITTED, _TRUTH = {"theta": "theta", "f": "f"}, {"theta": "tau", "f": "h"}


def _no_worse(risk: str) -> str:
    sides = (
        f"sum(mu[x] * {risk.format(x='x', **who)} for x in labels(n) if mu[x] > 0)"
        for who in (_FITTED, _TRUTH)
    )
    return " <= ".join(sides)


# The implication is the order of the extended reals. The proof shows that its premise holds.
_CL_NO_WORSE = (
    f"{_FINITE.format(**_FITTED)} and implies({_FINITE.format(**_TRUTH)}, {_no_worse(_CL)})"
)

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
        {_BAYES.format(x="z")}
        for k in naturals if k >= 2 for n in naturals if n >= 1 for mu in simplex(labels(n))
        for eta in functions(labels(n), simplex(labels(k))) for tau in S(k)
            for h in vectors(labels(n))
        if all({_TRUE.format(a="shifted(tau, h[x], i)", p="eta[x]")} for x in labels(n))
        for theta in S(k) for f in vectors(labels(n))
        if {_no_worse(_AT)} or {_CL_NO_WORSE}
        for z in labels(n) if mu[z] > 0)""",
)


@f_consistency.proof
def _(p: Proof) -> None:
    with p.prove(_FINITE.format(**_TRUTH)) as finite:
        inside = finite.have(
            "shifted(tau, h[x]) in S(k) and eta[x] in simplex(labels(k))", by=auto(shifted)
        )
        true = finite.have(_TRUE.format(a="shifted(tau, h[x], i)", p="eta[x]"))
        best = "shifted(tau, h[x])"
        finite.conclude(by=auto(inside, true, pointwise.at(p="eta[x]", best=best, alpha=best)))
    for name, risk, condition in (("AT", _AT, _no_worse(_AT)), ("CL", _CL, _CL_NO_WORSE)):
        with p.case(
            condition, why=f"For {name}, no input can make up for a loss at another."
        ) as case:
            case.let(
                "gap(x: int)", f"{risk.format(x='x', **_FITTED)} - {risk.format(x='x', **_TRUTH)}"
            )
            with case.prove(
                f"all(gap(x) >= 0 and (gap(x) > 0 or {_BAYES.format(x='x')}) for x in labels(n) "
                "if mu[x] > 0)"
            ) as each:
                inside = each.have(
                    "shifted(tau, h[x]) in S(k) and shifted(theta, f[x]) in S(k) "
                    "and eta[x] in simplex(labels(k))",
                    by=auto(shifted),
                )
                true = each.have(_TRUE.format(a="shifted(tau, h[x], i)", p="eta[x]"))
                each.conclude(
                    by=auto(
                        inside,
                        true,
                        pointwise.at(
                            p="eta[x]", best="shifted(tau, h[x])", alpha="shifted(theta, f[x])"
                        ),
                    )
                )
            total = "sum(mu[x] * gap(x) for x in labels(n) if mu[x] > 0)"
            part = case.have(
                f"{total} >= mu[z] * gap(z)",
                by=termwise(apart="z", over="x", then=auto(each)),
            )
            none = case.have(f"{total} <= 0", by=auto(finite))
            case.conclude(by=auto(part, none, each.at(x="z")))
    p.defined(by=auto(CL_finite, shifted, prediction))
