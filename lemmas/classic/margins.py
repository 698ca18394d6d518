"""Margin losses for two classes: their conditional risk, and its infimum."""

from lemmas.classic.convexity import CONVEXITY
from proofs import Definitions, Lemma, Proof, auto, example

MARGINS = Definitions(CONVEXITY)
define = MARGINS.define

hinge = define("hinge(t: real)", "max(0, 1 - t)", "The hinge loss.")
squared_hinge = define("squared_hinge(t: real)", "max(0, 1 - t) ** 2", "The squared hinge loss.")
logistic = define("logistic(t: real)", "log(1 + exp(-t))", "The logistic loss.")
exponential = define("exponential(t: real)", "exp(-t)", "The exponential loss.")
squared_margin = define("squared_margin(t: real)", "(1 - t) ** 2", "The squared margin loss.")

has_floor = define(
    "has_floor(phi: real -> real)",
    "any(all(phi(x) >= M for x in reals) for M in reals)",
    "The function is bounded below.",
)
odd_part_falls = define(
    "odd_part_falls(phi: real -> real)",
    "all(phi(y) - phi(-y) <= phi(x) - phi(-x) for x in reals for y in reals if x <= y)",
    "φ(x) − φ(−x) does not increase.",
)
binary_risk = define(
    "binary_risk(phi: real -> real, q: real, x: real)",
    "q * phi(x) + (1 - q) * phi(-x)",
    "The conditional risk of binary classification, often called C.",
)
binary_optimum = define(
    "binary_optimum(phi: real -> real, q: real)",
    "inf(binary_risk(phi, q, x) for x in reals)",
    "The optimal binary risk C*. It need not be attained.",
)
gamma = define(
    "gamma(phi: real -> real, t: real)",
    "phi(0) - binary_optimum(phi, (1 + t) / 2)",
    "The γ-transform of a convex margin loss.",
)
binary_entropy = define(
    "binary_entropy(q: real)",
    "-q * log(q) - (1 - q) * log(1 - q) if 0 < q < 1 else 0",
    "The entropy of a coin, with 0 log 0 = 0.",
)

binary_finite = Lemma(
    "classic.binary-optimum.finite",
    title="The binary risk is bounded below",
    source="Elementary",
    definitions=MARGINS,
    statement="""all(
        any(all(binary_risk(phi, q, x) >= M for x in reals) for M in reals)
        for phi in functions(reals, reals) if has_floor(phi) for q in interval(0, 1))""",
)


@binary_finite.proof
def _(p: Proof) -> None:
    floor = p.obtain("any(all(phi(x) >= m for x in reals) for m in reals)", by=auto(has_floor))
    with p.prove("all(binary_risk(phi, q, x) >= m for x in reals)") as each:
        each.conclude(by=auto(binary_risk, floor, floor.at(x="-x")))
    p.conclude(by=example("m", each))


binary_infimum = Lemma(
    "classic.binary-optimum",
    title="C* is the greatest lower bound of the binary risk",
    source="Elementary",
    definitions=MARGINS,
    statement="""all(
        M <= binary_optimum(phi, q) <= binary_risk(phi, q, z)
        for phi in functions(reals, reals) for q in reals
        for M in reals if all(binary_risk(phi, q, x) >= M for x in reals) for z in reals)""",
)


@binary_infimum.proof
def _(p: Proof) -> None:
    axiom = p.axiom("infimum", D="reals", f="binary_risk(phi, q)", a="z", M="M")
    p.conclude(by=auto(binary_optimum, axiom))
