"""The optimal binary risks of the five margin losses, where they are attained, and γ."""

from typing import NamedTuple

from lemmas.classic.margin_losses import (
    regular_exponential,
    regular_hinge,
    regular_logistic,
    regular_squared,
    regular_squared_hinge,
)
from lemmas.classic.margins import (
    MARGINS,
    binary_entropy,
    binary_finite,
    binary_infimum,
    binary_risk,
    exponential,
    gamma,
    hinge,
    logistic,
    squared_hinge,
    squared_margin,
)
from proofs import Definition, Lemma, Proof, auto, backward, derivative, tangent_lines


class MarginLoss(NamedTuple):
    """`best` and `value` are a minimiser and the infimum of the binary risk at `{q}`."""

    phi: Definition
    regular: Lemma
    best: str
    value: str
    attained: bool = True  # also at q = 0 and q = 1

    @property
    def slug(self) -> str:
        return self.phi.name.replace("_", "-")

    @property
    def words(self) -> str:
        return f"the {self.phi.name.replace('_', ' ')} loss"


HINGE = MarginLoss(
    hinge,
    regular_hinge,
    "(1 if {q} > 1/2 else -1 if {q} < 1/2 else 0)",
    "(1 - abs(2 * {q} - 1))",
)
SQUARED_HINGE = MarginLoss(
    squared_hinge, regular_squared_hinge, "(2 * {q} - 1)", "4 * {q} * (1 - {q})"
)
LOGISTIC = MarginLoss(
    logistic, regular_logistic, "log({q} / (1 - {q}))", "binary_entropy({q})", False
)
EXPONENTIAL = MarginLoss(
    exponential,
    regular_exponential,
    "log({q} / (1 - {q})) / 2",
    "2 * sqrt({q} * (1 - {q}))",
    False,
)
SQUARED = MarginLoss(squared_margin, regular_squared, "(2 * {q} - 1)", "4 * {q} * (1 - {q})")
FIVE = (HINGE, SQUARED_HINGE, LOGISTIC, EXPONENTIAL, SQUARED)

floors = Lemma(
    "classic.margin-loss.floors",
    title="The five margin losses are bounded below",
    source="Elementary",
    definitions=MARGINS,
    statement=" and ".join(f"has_floor({loss.phi.name})" for loss in FIVE),
)


@floors.proof
def _(p: Proof) -> None:
    p.conclude(by=auto(*(loss.regular for loss in FIVE)))


def _minimum(loss: MarginLoss) -> Lemma:
    name, best, value = loss.phi.name, loss.best.format(q="q"), loss.value.format(q="q")
    lemma = Lemma(
        f"classic.binary-minimum.{loss.slug}",
        title=f"The least binary risk of {loss.words}",
        source="Elementary",
        definitions=MARGINS,
        statement=f"""all(
            all(binary_risk({name}, q, x) >= {value} for x in reals)
            and implies({"0 <= q <= 1" if loss.attained else "0 < q < 1"},
                        binary_risk({name}, q, {best}) == {value})
            for q in interval(0, 1))""",
    )
    unfolded = binary_risk, loss.phi, binary_entropy

    @lemma.proof
    def _(p: Proof) -> None:
        if loss.attained:
            return p.conclude(by=auto(*unfolded))
        with p.case("q == 0 or q == 1") as case:
            positive = case.have(f"all({name}(x) >= 0 for x in reals)", by=tangent_lines(loss.phi))
            zero = case.have(f"{value} == 0", by=auto(binary_entropy))
            case.conclude(by=auto(binary_risk, positive, zero))
        with p.case("0 < q < 1") as case:
            _INTERIOR[name](case)

    return lemma


def _logistic(p: Proof) -> None:
    p.let("H", "-q * log(q) - (1 - q) * log(1 - q)")
    with p.prove("all(binary_risk(logistic, q, x) >= H for x in reals)") as lower:
        lower.let("a", "1 + exp(-x)")
        lower.let("b", "1 + exp(x)")
        shares = lower.have("a > 0 and b > 0 and 1 / a + 1 / b == 1", by=tangent_lines())
        line = lower.have(
            """all(r * (log(s) + log(r)) >= r - 1 / s
                   for r in reals if r > 0 for s in reals if s > 0)""",
            by=tangent_lines(at="r * s"),
        )
        lower.conclude(
            by=auto(
                binary_risk, logistic, shares, line.at(r="q", s="a"), line.at(r="1 - q", s="b")
            ),
            why="This is Gibbs' inequality for two outcomes.",
        )
    p.let("z", "log(q / (1 - q))")
    inner = p.have("1 + exp(-z) == 1 / q and 1 + exp(z) == 1 / (1 - q)", by=tangent_lines())
    logs = p.have("log(1 / q) == -log(q) and log(1 / (1 - q)) == -log(1 - q)", by=tangent_lines())
    sides = p.have(
        "logistic(z) == -log(q) and logistic(-z) == -log(1 - q)", by=auto(logistic, inner, logs)
    )
    p.conclude(by=auto(binary_risk, binary_entropy, lower, sides))


def _exponential(p: Proof) -> None:
    with p.prove(
        "all(binary_risk(exponential, q, x) >= 2 * sqrt(q * (1 - q)) for x in reals)"
    ) as lower:
        product = lower.have("exp(x) > 0 and exp(x) * exp(-x) == 1", by=tangent_lines())
        lower.conclude(
            by=auto(binary_risk, exponential, product),
            why="The arithmetic mean is at least the geometric mean.",
        )
    p.let("z", "log(q / (1 - q)) / 2")
    square = p.have(
        "exp(z) > 0 and exp(z) * exp(-z) == 1 and exp(z) * exp(z) == q / (1 - q)",
        by=tangent_lines(),
    )
    reached = p.have(
        "binary_risk(exponential, q, z) == 2 * sqrt(q * (1 - q))",
        by=auto(binary_risk, exponential, square),
    )
    p.conclude(by=auto(lower, reached))


_INTERIOR = {"logistic": _logistic, "exponential": _exponential}
binary_minima = {loss: _minimum(loss) for loss in FIVE}


def _infimum(loss: MarginLoss) -> Lemma:
    name, best, value = loss.phi.name, loss.best.format(q="q"), loss.value.format(q="q")
    lemma = Lemma(
        f"classic.binary-optimum.{loss.slug}",
        title=f"C* for {loss.words}",
        source="Elementary",
        definitions=MARGINS,
        statement=f"all(binary_optimum({name}, q) == {value} for q in interval(0, 1))",
    )

    @lemma.proof
    def _(p: Proof) -> None:
        minimum = binary_minima[loss]
        lower = p.have(
            f"all(binary_risk({name}, q, x) >= {value} for x in reals)", by=auto(minimum)
        )
        infimum = binary_infimum.at(phi=name, M=value)
        if not loss.attained:
            p.let("e", f"binary_optimum({name}, q)")
            with p.case("(q == 0 or q == 1) and e > 0", why="The risk tends to 0.") as case:
                laws = case.have(
                    "exp(log(e / 2)) == e / 2 and log(1 + e / 2) <= e / 2", by=tangent_lines()
                )
                small = case.have(f"{name}(-log(e / 2)) <= e / 2", by=auto(loss.phi, laws))
                far = infimum.at(z="log(e / 2)"), infimum.at(z="-log(e / 2)")
                ends = case.have(
                    f"""e <= binary_risk({name}, q, log(e / 2))
                        and e <= binary_risk({name}, q, -log(e / 2))""",
                    by=auto(lower, *far),
                )
                case.conclude(by=auto(binary_risk, small, ends))
        zero = p.have(f"implies(q == 0 or q == 1, {value} == 0)", by=auto(binary_entropy))
        p.conclude(by=auto(lower, zero, minimum, infimum.at(z=best)))
        p.defined(by=backward(binary_finite, loss.regular))

    return lemma


binary_optima = {loss: _infimum(loss) for loss in FIVE}


entropy_bound = Lemma(
    "classic.coin-entropy",
    title="The entropy of a biased coin",
    source="Elementary",
    definitions=MARGINS,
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


# γ at {t}
GAMMA = {
    HINGE: "abs({t})",
    SQUARED_HINGE: "{t}**2",
    LOGISTIC: "log(2) - binary_entropy((1 + {t}) / 2)",
    EXPONENTIAL: "1 - sqrt(1 - {t}**2)",
    SQUARED: "{t}**2",
}


def transform(loss: MarginLoss) -> str:
    name = loss.phi.name
    return f"all(gamma({name}, t) == {GAMMA[loss].format(t='t')} for t in interval(-1, 1))"


def _gamma(loss: MarginLoss) -> Lemma:
    lemma = Lemma(
        f"classic.gamma.{loss.slug}",
        title=f"γ for {loss.words}",
        source="Elementary",
        definitions=MARGINS,
        statement=transform(loss),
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
