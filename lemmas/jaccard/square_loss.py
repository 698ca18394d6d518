"""The regret of the square loss is the squared distance to the mean of the features."""

from lemmas.classic.arrays import sqdist
from lemmas.jaccard.features import FEATURES, centre, square_regret, square_risk
from lemmas.jaccard.notation import FINITE_INPUTS, PAPER
from proofs import Lemma, Proof, applying, auto, termwise

ANY_MAP = """for s in naturals for M in naturals for J in subsets(range(s + 1))
        for Phi in functions(subsets(s), arrays(M, J))"""
INPUTS = """for m in naturals for w in simplex(labels(m))
        for P in functions(labels(m), simplex(subsets(s)))"""


bias_variance = Lemma(
    "jaccard.square-loss.bias-variance",
    title="Bias and variance",
    source=PAPER.at("Equation 51"),
    definitions=FEATURES,
    says="The risk of u is the risk of the mean μ, plus ‖u − μ‖².",
    statement=f"""all(
        square_risk(s, M, J, Phi, p, u)
        == square_regret(s, M, J, Phi, p, u) + square_risk(s, M, J, Phi, p, centre(s, Phi, p))
        and square_regret(s, M, J, Phi, p, u) >= 0
        {ANY_MAP} for p in simplex(subsets(s)) for u in arrays(M, J))""",
)


@bias_variance.proof
def _(p: Proof) -> None:
    p.conclude(
        by=termwise(square_risk, square_regret, sqdist, centre, over="r j"),
        why="In each coordinate, the cross term averages to zero.",
    )


def _risk(f: str) -> str:
    return f"sum(w[x] * square_risk(s, M, J, Phi, P[x], {f}[x]) for x in labels(m))"


_PREDICTORS = "functions(labels(m), arrays(M, J))"

population = Lemma(
    "jaccard.square-loss.population",
    title="Bias and variance over all inputs",
    source=PAPER.at("Equation 51"),
    definitions=FEATURES,
    differs=FINITE_INPUTS,
    statement=f"""all(
        {_risk("f")}
        == sum(w[x] * square_regret(s, M, J, Phi, P[x], f[x]) for x in labels(m))
           + sum(w[x] * square_risk(s, M, J, Phi, P[x], centre(s, Phi, P[x])) for x in labels(m))
        and sum(w[x] * square_regret(s, M, J, Phi, P[x], f[x]) for x in labels(m)) >= 0
        {ANY_MAP} {INPUTS} for f in {_PREDICTORS})""",
)


@population.proof
def _(p: Proof) -> None:
    p.conclude(by=termwise(over="x", then=applying(bias_variance.at(p="P[x]", u="f[x]"))))


_LEAST = "sum(w[x] * square_risk(s, M, J, Phi, P[x], centre(s, Phi, P[x])) for x in labels(m))"
_CONDITIONAL = f"""all(
        square_risk(s, M, J, Phi, p, centre(s, Phi, p)) <= square_risk(s, M, J, Phi, p, u)
        and square_risk(s, M, J, Phi, p, u) - square_risk(s, M, J, Phi, p, centre(s, Phi, p))
            == sqdist(M, J, u, centre(s, Phi, p))
        {ANY_MAP} for p in simplex(subsets(s)) for u in arrays(M, J))"""
_POPULATION = f"""all(
        {_LEAST} <= {_risk("f")}
        and {_risk("f")} - {_LEAST}
            == sum(w[x] * sqdist(M, J, f[x], centre(s, Phi, P[x])) for x in labels(m))
        {ANY_MAP} {INPUTS} for f in {_PREDICTORS})"""

square_loss_regret = Lemma(
    "jaccard.square-loss-regret",
    title="The regret of the square loss",
    source=PAPER.at("Equation 51"),
    definitions=FEATURES,
    says="The conditional regret of the square loss is ‖u − μ‖², and its population regret is the "
    "mean of that (Equation 13).",
    differs="In place of the infimum in each regret, it says that the mean μ has the least risk, "
    "and subtracts that. It is stated for every feature map, with vectors laid out as arrays. "
    f"{FINITE_INPUTS}",
    statement=f"{_CONDITIONAL} and {_POPULATION}",
)


@square_loss_regret.proof
def _(p: Proof) -> None:
    with p.prove(_CONDITIONAL) as one:
        one.conclude(by=applying(bias_variance, square_regret))
    with p.prove(_POPULATION) as many:
        many.conclude(by=applying(population, square_regret))
    p.conclude(by=auto(one, many))
