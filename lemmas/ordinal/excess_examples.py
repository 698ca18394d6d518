"""The γ-transform and the excess risk bound of AT, for the five margin losses."""

from lemmas.ordinal.absolute_error import cumulative_order
from lemmas.ordinal.at_optima import optima, optimal_risk
from lemmas.ordinal.binary_optima import (
    CLOSED_FORMS,
    EXPONENTIAL,
    FIVE,
    HINGE,
    LOGISTIC,
    SQUARED,
    SQUARED_HINGE,
    MarginLoss,
    binary_entropy,
    binary_minima,
    binary_optima,
    floors,
)
from lemmas.ordinal.binary_risk import binary_risk, gamma
from lemmas.ordinal.convex_losses import excess_range
from lemmas.ordinal.excess_bounds import absolute_loss, at_excess_bound
from lemmas.ordinal.infima import at_finite, binary_finite, inhabited
from lemmas.ordinal.notation import PAPER, REBUILT
from lemmas.ordinal.prediction import prediction
from lemmas.ordinal.surrogates import logistic
from proofs import Corollary, Lemma, Proof, auto, backward, derivative, tangent_lines

# γ at {t}. The bound uses it as it is, or for the logistic loss its lower bound.
GAMMA = {
    HINGE: "abs({t})",
    SQUARED_HINGE: "{t}**2",
    LOGISTIC: "log(2) - binary_entropy((1 + {t}) / 2)",
    EXPONENTIAL: "1 - sqrt(1 - {t}**2)",
    SQUARED: "{t}**2",
}
_BOUND = {**GAMMA, LOGISTIC: "{t}**2 / 2"}
_SHARE = "(excess_risk(k, absolute, p, alpha) / (k - 1))"
_DEFINED = prediction, absolute_loss, excess_range, cumulative_order

entropy_bound = Lemma(
    "ordinal.entropy-bound",
    title="The entropy of a biased coin",
    source=PAPER.at("Section 3.1"),
    definitions=CLOSED_FORMS,
    says="This is Pinsker's inequality against a fair coin.",
    statement="all(log(2) - binary_entropy((1 + t) / 2) >= t**2 / 2 for t in interval(-1, 1))",
)


@entropy_bound.proof
def _(p: Proof) -> None:
    with p.prove("all(log(1 + exp(2 * s)) <= log(2) + s + s**2 / 2 for s in reals)") as cosh:
        cosh.conclude(by=derivative("s", at="0"))
    least = binary_minima[LOGISTIC].at(q="(1 + t) / 2", x="2 * t")
    p.conclude(
        by=auto(binary_risk, logistic, cosh.at(s="t"), cosh.at(s="-t"), least),
        why="The entropy is at most the logistic risk at 2t.",
    )


def _transform(loss: MarginLoss) -> str:
    name = loss.phi.name
    return f"all(gamma({name}, t) == {GAMMA[loss].format(t='t')} for t in interval(-1, 1))"


def _bound(loss: MarginLoss, optimum: str = "") -> str:
    name = loss.phi.name
    return f"""all({_BOUND[loss].format(t=_SHARE)}
        <= (AT_risk(k, {name}, p, alpha) - {optimum or f"AT_optimum(k, {name}, p)"}) / (k - 1)
        for k in naturals if k >= 2 for p in simplex(labels(k)) for alpha in S(k))"""


def _gamma(loss: MarginLoss) -> Lemma:
    lemma = Lemma(
        f"ordinal.gamma.{loss.slug}",
        title=f"γ for {loss.words}",
        source=PAPER.at("Section 3.1"),
        definitions=CLOSED_FORMS,
        differs="The formula for γ is rebuilt from the paper's prose.",
        statement=_transform(loss),
    )

    @lemma.proof
    def _(p: Proof) -> None:
        optimum = binary_optima[loss].at(q="(1 + t) / 2")
        start = "log(2)" if loss is LOGISTIC else "1"
        at_zero = p.have(f"{loss.phi.name}(0) == {start}", by=tangent_lines(loss.phi))
        p.conclude(by=auto(gamma, optimum, at_zero))
        p.defined(by=backward(binary_finite, loss.regular))

    return lemma


transforms = {loss: _gamma(loss) for loss in FIVE}


def _example(loss: MarginLoss) -> Corollary:
    name = loss.phi.name
    corollary = Corollary(
        f"ordinal.at-excess-examples.{loss.slug}",
        title=f"The excess risk bound for AT with {loss.words}",
        source=PAPER.at("Section 3.1"),
        definitions=CLOSED_FORMS,
        says="The bound of Theorem 6, with γ and A* written out.",
        differs=REBUILT,
        statement=_bound(loss, optimal_risk(loss)),
    )

    @corollary.proof
    def _(p: Proof) -> None:
        p.let("t", _SHARE)
        inside = p.have(
            "0 <= t <= 1",
            by=auto(absolute_loss, excess_range.at(g="absolute")),
        )
        lower = [entropy_bound] * (loss is LOGISTIC)
        p.have(
            f"{_BOUND[loss].format(t='t')} <= gamma({name}, t)",
            by=auto(inside, transforms[loss], *lower),
        )
        p.have(
            f"... <= (AT_risk(k, {name}, p, alpha) - AT_optimum(k, {name}, p)) / (k - 1)",
            by=auto(loss.regular, at_excess_bound.at(phi=name)),
        )
        p.have(
            f"... == (AT_risk(k, {name}, p, alpha) - {optimal_risk(loss)}) / (k - 1)",
            by=auto(optima[loss]),
        )
        p.defined(by=auto(*_DEFINED))

    return corollary


examples = {loss: _example(loss) for loss in FIVE}
_LOGISTIC_BELOW = "all(gamma(logistic, t) >= t**2 / 2 for t in interval(-1, 1))"

at_excess_examples = Corollary(
    "ordinal.at-excess-examples",
    title="Excess risk bounds for AT with the five margin losses",
    source=PAPER.at("Section 3.1"),
    definitions=CLOSED_FORMS,
    says="γ(t) is |t| for the hinge, t² for the two squared losses, 1 − √(1 − t²) for the "
    "exponential loss and at least t²/2 for the logistic loss, and Theorem 6 holds with these.",
    differs="The paper gives t²/2 as the logistic γ. It is only a lower bound, which is enough. "
    "The printed bound for the squared hinge does not divide A − A* by k − 1, and so is weaker. "
    "The exponential and squared entries, and the right side of the logistic one, are missing "
    f"from the copy that was used, and are rebuilt, as is γ. {REBUILT}",
    statement="\n and ".join(
        [*map(_transform, FIVE), _LOGISTIC_BELOW, "gamma(logistic, 1) > 1/2", *map(_bound, FIVE)]
    ),
)


@at_excess_examples.proof
def _(p: Proof) -> None:
    below = p.have(_LOGISTIC_BELOW, by=auto(transforms[LOGISTIC], entropy_bound))
    with p.prove("all(gamma(logistic, t) > 1/2 for t in reals if t == 1)") as end:
        number = end.have("log(2) > 1/2")
        end.conclude(by=auto(binary_entropy, number, transforms[LOGISTIC]))
    bounds = []
    for loss in FIVE:
        with p.prove(_bound(loss)) as bound:
            value = bound.have(
                f"AT_optimum(k, {loss.phi.name}, p) == {optimal_risk(loss)}",
                by=auto(optima[loss]),
            )
            bound.conclude(by=auto(value, examples[loss]))
        bounds.append(bound)
    p.conclude(by=auto(*transforms.values(), below, end.at(t="1"), *bounds))
    p.defined(by=backward(*_DEFINED, inhabited, at_finite, binary_finite, floors))
