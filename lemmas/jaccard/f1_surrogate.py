"""What the F1 surrogate of Zhang, Ramaswamy and Agarwal (2020) guarantees for Jaccard."""

from lemmas.classic.binary_losses import bounded
from lemmas.classic.sequences import SEQUENCES, shifted, squeezed
from lemmas.jaccard.f1_estimates import conditional
from lemmas.jaccard.f1_excess_risk import (
    LEAST_RISK,
    excess_risk,
    predictors_exist,
    risk,
    risk_bounded,
)
from lemmas.jaccard.f1_statistics import SURROGATE, statistic
from lemmas.jaccard.notation import PAPER
from lemmas.jaccard.regret_transfer import regret_transfer
from lemmas.jaccard.square_loss import INPUTS
from proofs import Corollary, Definitions, Lemma, Proof, applying, auto, backward, termwise

LIMITS = Definitions(SURROGATE, SEQUENCES)
_SOURCE = PAPER.at("Equation 18")


def _regret(score: str) -> str:
    return f"sum(w[x] * regret(s, {score}, P[x], h[n][x]) for x in labels(m))"


_REGRET = f"{risk('f[n]')} - {LEAST_RISK}"
_LINKED = "all(f1_link(s, rho, f[n][x], h[n][x]) for n in naturals for x in labels(m))"
_LEARNER = f"""for s in naturals if s >= 1
        for phi in binary_losses for rho in functions(reals, reals) for lam in reals if lam > 0
        {INPUTS}
        for f in functions(naturals, functions(labels(m), f1_vectors(s)))
        for h in functions(naturals, functions(labels(m), subsets(s)))
        if {_LINKED}"""
# The evaluator cannot decide this limit, so the premise stands in the conclusion of each claim.
_PREMISE = f"strongly_proper(phi, rho, lam) and limsup_at_most(lambda n: {_REGRET}, 0)"
_DIFFERS = (
    "The paper defines neither the surrogate nor the link, and refers to Zhang, Ramaswamy and "
    "Agarwal (2020). That the definitions here agree with theirs is not checked. The binary loss "
    "is any φ ≥ 0, convex or not, whose regret is at least λ/2 times the squared error of the "
    "estimate ρ(u). That every λ-strongly proper composite loss has this bound is not checked: it "
    "is proved for the square loss only. The link h is any report with the best estimated F1 "
    "score, and nothing is said of the time to find it. Their Theorems 2 and 5 are not cited: the "
    "limit that they give is proved. The bound on φ and the limit of the surrogate regret are "
    "written inside the conclusion, because the limit cannot be evaluated, so the witness does not "
    "show that they can be met. The input takes finitely many values x, with probabilities w and "
    "conditional distributions P. The paper allows any distribution of inputs, and that case is "
    "not checked."
)

consistency = Lemma(
    "jaccard.f1-surrogate-floor.f1-consistency",
    title="The F1 surrogate is consistent for F1",
    source=_SOURCE,
    definitions=LIMITS,
    says="If the surrogate regret of a sequence of predictors tends to 0, so does the F1 regret of "
    "their links.",
    differs=_DIFFERS,
    statement=f"""all(
        not ({_PREMISE})
        or limsup_at_most(lambda n: {_regret("F")}, 0)
        {_LEARNER})""",
)


@consistency.proof
def _(p: Proof) -> None:
    p.let("e(n: int)", _REGRET)
    p.let("r(n: int)", _regret("F"))
    p.let("z(n: int, x: int)", "psi_regret(s, phi, P[x], f[n][x])")
    with p.case(_PREMISE) as case:
        with case.prove(
            """all(lam * r(n) <= lam * (s**2 + 1) * a + e(n) / (2 * a)
                   for n in naturals for a in reals if a > 0)"""
        ) as bound:
            bound.let("total", "sum(w[x] * z(n, x) for x in labels(m))")
            excess = bound.have("total <= e(n)", by=applying(excess_risk.at(f="f[n]")))
            with bound.prove(
                """all(lam * regret(s, F, P[x], h[n][x])
                       <= lam * (s**2 + 1) * a + z(n, x) / (2 * a) for x in labels(m))"""
            ) as each:
                here = conditional.at(p="P[x]", u="f[n][x]", B="h[n][x]")
                each.conclude(by=applying(here, p.given(_LINKED)))
            bound.have(
                """lam * r(n) <= sum(w[x] * (lam * (s**2 + 1) * a + z(n, x) / (2 * a))
                                     for x in labels(m))""",
                by=termwise(over="x", then=applying(each)),
            )
            averaged = bound.have("... == lam * (s**2 + 1) * a + total / (2 * a)")
            bound.conclude(by=auto(averaged, excess))
        case.conclude(by=applying(squeezed.at(l="lam", k="s**2 + 1"), bound))
    p.conclude(by=auto())
    p.defined(by=backward(bounded, risk_bounded, predictors_exist, statistic))


surrogate_floor = Corollary(
    "jaccard.f1-surrogate-floor",
    title="The F1 surrogate is approximately consistent for Jaccard",
    source=_SOURCE,
    definitions=LIMITS,
    says="If the regret of a sequence of predictors under the (s² + 1)-dimensional F1 surrogate "
    "tends to 0, the upper limit of the Jaccard regret of their links is at most 3 − 2√2.",
    differs=_DIFFERS,
    statement=f"""all(
        not ({_PREMISE})
        or limsup_at_most(lambda n: {_regret("Jac")}, c_star)
        {_LEARNER})""",
)


@surrogate_floor.proof
def _(p: Proof) -> None:
    p.let("e(n: int)", _regret("F"))
    p.let("r(n: int)", _regret("Jac"))
    with p.case(_PREMISE) as case:
        vanishes = case.have("limsup_at_most(e, 0)", by=applying(consistency))
        with case.prove("all(r(n) <= c_star + e(n) for n in naturals)") as below:
            below.conclude(by=applying(regret_transfer.at(h="h[n]")))
        case.conclude(by=applying(shifted.at(c="c_star"), vanishes, below))
    p.conclude(by=auto())
    p.defined(by=backward(bounded, risk_bounded, predictors_exist, statistic))
