"""The regret of the F1 surrogate is at least the total of the regrets of its coordinates."""

from lemmas.classic.binary_losses import bounded, coin_regret, coin_risk, nonnegative_risk
from lemmas.classic.choice import near_minimisers
from lemmas.jaccard.f1_statistics import (
    SURROGATE,
    chance,
    probabilities,
    psi,
    psi_regret,
    psi_risk,
    statistic,
)
from lemmas.jaccard.notation import PAPER
from lemmas.jaccard.square_loss import INPUTS
from proofs import Lemma, Proof, applying, auto, backward, example, termwise


def risk(f: str) -> str:
    return f"sum(w[x] * psi_risk(s, phi, P[x], {f}[x]) for x in labels(m))"


def _total(f: str) -> str:
    return f"sum(w[x] * psi_regret(s, phi, P[x], {f}[x]) for x in labels(m))"


_SOURCE = PAPER.at("Equation 18")
_LOSS = "for s in naturals for phi in binary_losses"
_PREDICTORS = "functions(labels(m), f1_vectors(s))"
LEAST_RISK = f"inf({risk('v')} for v in {_PREDICTORS})"

by_coordinates = Lemma(
    "jaccard.f1-surrogate-floor.risk",
    title="The risk of the F1 surrogate, by coordinates",
    source=_SOURCE,
    definitions=SURROGATE,
    says="The conditional risk is a sum of s² + 1 binary risks, and is not negative.",
    statement=f"""all(
        0 <= psi_risk(s, phi, p, u)
        == coin_risk(phi, chance(s, p, 0, 0), u[0, 0])
           + sum(coin_risk(phi, chance(s, p, j, k), u[j, k])
                 for j in labels(s) for k in labels(s))
        {_LOSS} for p in simplex(subsets(s)) for u in f1_vectors(s))""",
)


@by_coordinates.proof
def _(p: Proof) -> None:
    p.let("r(j: int, k: int)", "coin_risk(phi, chance(s, p, j, k), u[j, k])")
    p.let("l(j: int, k: int)", "sum(p[A] * phi(statistic(A, j, k), u[j, k]) for A in subsets(s))")
    with p.prove("all(0 <= r(j, k) == l(j, k) for j in integers for k in integers)") as each:
        each.let("t", "u[j, k]")
        each.have(
            """l(j, k) == sum(p[A] * (phi(0, t) + statistic(A, j, k) * (phi(1, t) - phi(0, t)))
                              for A in subsets(s))""",
            by=termwise(statistic),
        )
        same = each.have("... == r(j, k)", by=auto(coin_risk, chance))
        positive = nonnegative_risk.at(q="chance(s, p, j, k)")
        each.conclude(by=applying(positive, same, probabilities))
    p.let(
        "rest(A: set)",
        "sum(phi(statistic(A, j, k), u[j, k]) for j in labels(s) for k in labels(s))",
    )
    p.let("total", "sum(r(j, k) for j in labels(s) for k in labels(s))")
    here = auto(each)
    others = p.have(
        "sum(p[A] * rest(A) for A in subsets(s)) == total", by=termwise(over="j k", then=here)
    )
    sign = p.have("total >= 0", by=termwise(over="j k", then=here))
    p.conclude(by=auto(others, sign, each.at(j="0", k="0"), psi_risk, psi))
    p.defined(by=auto(statistic))


predictors_exist = Lemma(
    "jaccard.f1-surrogate-floor.predictors",
    title="There is a predictor",
    source=_SOURCE,
    definitions=SURROGATE,
    statement=f"all(any(True for v in {_PREDICTORS}) for s in naturals for m in naturals)",
)


@predictors_exist.proof
def _(p: Proof) -> None:
    p.conclude(by=example("lambda x, j, k: 0"))


risk_bounded = Lemma(
    "jaccard.f1-surrogate-floor.risk-finite",
    title="The risk of the F1 surrogate is bounded below",
    source=_SOURCE,
    definitions=SURROGATE,
    statement=f"""all(
        any(all({risk("v")} >= M for v in {_PREDICTORS}) for M in reals)
        {_LOSS} {INPUTS})""",
)


@risk_bounded.proof
def _(p: Proof) -> None:
    with p.prove(f"all({risk('v')} >= 0 for v in {_PREDICTORS})") as each:
        each.conclude(by=termwise(over="x", then=applying(by_coordinates.at(p="P[x]", u="v[x]"))))
    p.conclude(by=example("0", each))
    p.defined(by=auto(statistic))


excess_risk = Lemma(
    "jaccard.f1-surrogate-floor.excess-risk",
    title="The surrogate regret bounds the regrets of the coordinates",
    source=_SOURCE,
    definitions=SURROGATE,
    says="The mean total of the coordinates' regrets is at most the excess over the least risk.",
    differs="The paper's Equation 13 is an equality, for any distribution of inputs. This is the "
    "direction that Equation 18 needs, with the conditional regret taken coordinate by coordinate. "
    "The input takes finitely many values x, with probabilities w and conditional distributions P.",
    statement=f"""all(
        {_total("f")} <= {risk("f")} - {LEAST_RISK}
        {_LOSS} {INPUTS} for f in {_PREDICTORS})""",
)


@excess_risk.proof
def _(p: Proof) -> None:
    p.let("R(v: int -> int -> int -> real)", risk("v"))
    floor = p.obtain(
        f"any(all(R(v) >= M for v in {_PREDICTORS}) for M in reals)",
        by=applying(risk_bounded),
    )
    p.let("gap", f"{_total('f')} - R(f) + {LEAST_RISK}")
    with p.prove(
        "all(gap <= (s**2 + 1) * delta for delta in reals if delta > 0)",
        why="Compare f with a predictor whose every coordinate has regret at most δ.",
    ) as near:
        near.let("r(x: int, j: int, k: int, t: real)", "coin_risk(phi, chance(s, P[x], j, k), t)")
        with near.prove(
            """all(r(x, j, k, t) >= 0
                   for x in labels(m) for j in integers for k in integers for t in reals)"""
        ) as signs:
            sign = nonnegative_risk.at(q="chance(s, P[x], j, k)")
            signs.conclude(by=applying(sign, probabilities.at(p="P[x]")))
        good = near.obtain(
            """any(all(r(x, j, k, V[x, j, k]) <= inf(r(x, j, k, t) for t in reals) + delta
                       for x in labels(m) for j in range(s + 1) for k in range(s + 1))
                   for V in functions(labels(m), functions(range(s + 1), vectors(s + 1))))""",
            by=applying(near_minimisers.at(f="r"), signs),
        )
        with near.prove(
            """all(psi_risk(s, phi, P[x], V[x]) + psi_regret(s, phi, P[x], f[x])
                   <= psi_risk(s, phi, P[x], f[x]) + (s**2 + 1) * delta for x in labels(m))"""
        ) as each:
            each.let("e(j: int, k: int)", "coin_regret(phi, chance(s, P[x], j, k), V[x, j, k])")
            others = each.have(
                """sum(e(j, k) for j in labels(s) for k in labels(s))
                   <= sum(delta for j in labels(s) for k in labels(s))""",
                by=termwise(over="j k", then=auto(good, coin_regret)),
            )
            small = each.have(
                "psi_regret(s, phi, P[x], V[x]) <= (s**2 + 1) * delta",
                by=auto(good.at(j="0", k="0"), coin_regret, others, psi_regret),
            )
            risks = [by_coordinates.at(p="P[x]", u=u) for u in ("f[x]", "V[x]")]
            same = each.have(
                """psi_risk(s, phi, P[x], V[x]) - psi_regret(s, phi, P[x], V[x])
                   == psi_risk(s, phi, P[x], f[x]) - psi_regret(s, phi, P[x], f[x])""",
                by=auto(*risks, psi_regret, coin_regret),
            )
            each.conclude(by=auto(small, same))
        averaged = near.have(
            f"R(V) + {_total('f')} <= R(f) + sum(w[x] * (s**2 + 1) * delta for x in labels(m))",
            by=termwise(over="x", then=auto(each)),
        )
        infimum = near.axiom("infimum", D=_PREDICTORS, f="R", a="V", M="M")
        least = near.have(f"{LEAST_RISK} <= R(V)", by=applying(infimum, floor))
        near.conclude(by=auto(averaged, least))
    p.conclude(by=auto(near.at(delta="gap / (2 * (s**2 + 1))")))
    p.defined(by=backward(bounded, risk_bounded, predictors_exist, probabilities, statistic))
