"""The logistic function: its logarithm, and why likelihoods made of it are log-concave."""

from lemmas.classic.margin_losses import regular_logistic
from lemmas.classic.margins import MARGINS, binary_risk, logistic
from proofs import Definitions, Lemma, Proof, applying, auto, example, tangent_lines

SIGMOID = Definitions(MARGINS)
sigmoid = SIGMOID.define("sigmoid(t: real)", "1 / (1 + exp(-t))", "The logistic link.")


exp_chord = Lemma(
    "classic.exp-chord",
    title="exp is convex",
    source="Elementary",
    statement="""all(exp(t * a + (1 - t) * b) <= t * exp(a) + (1 - t) * exp(b)
                     for t in interval(0, 1) for a in reals for b in reals)""",
)


@exp_chord.proof
def _(p: Proof) -> None:
    p.obtain("any(m == t * a + (1 - t) * b for m in reals)", by=example("t * a + (1 - t) * b"))
    line = p.have("all(exp(x) >= exp(m) * (1 + x - m) for x in reals)", by=tangent_lines())
    left = p.have("t * exp(a) >= t * exp(m) * (1 + a - m)", by=auto(line.at(x="a")))
    right = p.have("(1 - t) * exp(b) >= (1 - t) * exp(m) * (1 + b - m)", by=auto(line.at(x="b")))
    p.have("exp(m) <= t * exp(a) + (1 - t) * exp(b)", by=auto(left, right))


log_chord = Lemma(
    "classic.log-chord",
    title="log is concave and increasing",
    source="Elementary",
    statement="""all(
        z > 0 and log(z) >= t * log(x) + (1 - t) * log(y)
        for t in interval(0, 1) for x in reals if x > 0 for y in reals if y > 0
        for z in reals if z >= t * x + (1 - t) * y)""",
)


@log_chord.proof
def _(p: Proof) -> None:
    sign = p.have("z > 0")
    line = p.have(
        "all(z * log(s) <= z * log(z) + s - z for s in reals if s > 0)", by=tangent_lines(sign)
    )
    p.conclude(by=auto(sign, line.at(s="x"), line.at(s="y")))


sigmoid_logs = Lemma(
    "classic.sigmoid.logs",
    title="The logistic loss is the surprise of the logistic function",
    source="Elementary",
    definitions=SIGMOID,
    statement="""all(
        0 < sigmoid(x) < 1 and log(sigmoid(x)) == -logistic(x)
        and log(1 - sigmoid(x)) == -logistic(-x) for x in reals)""",
)


@sigmoid_logs.proof
def _(p: Proof) -> None:
    p.conclude(by=tangent_lines(sigmoid, logistic))


proper = Lemma(
    "classic.logistic-proper",
    title="The logistic loss is strictly proper",
    source="Elementary",
    definitions=SIGMOID,
    statement="""all(
        binary_risk(logistic, sigmoid(z), z) < binary_risk(logistic, sigmoid(z), x)
        for z in reals for x in reals if sigmoid(x) != sigmoid(z))""",
)


@proper.proof
def _(p: Proof) -> None:
    strict = p.have(
        """all(a * log(b) - a * log(a) < b - a
               for a in reals if a > 0 for b in reals if b > 0 if a != b)""",
        by=tangent_lines(),
    )
    logs = sigmoid_logs, sigmoid_logs.at(x="z")
    first = strict.at(a="sigmoid(z)", b="sigmoid(x)")
    second = strict.at(a="1 - sigmoid(z)", b="1 - sigmoid(x)")
    p.conclude(by=auto(binary_risk, *logs, first, second), why="Gibbs' inequality for a coin.")


sigmoid_gap = Lemma(
    "classic.sigmoid.gap",
    title="A difference of two values of the logistic function, as a product",
    source="Elementary",
    definitions=SIGMOID,
    statement="""all(
        (sigmoid(a) > sigmoid(b)) == (exp(b - a) < 1)
        and implies(exp(b - a) < 1, log(sigmoid(a) - sigmoid(b))
                                    == log(1 - exp(b - a)) - logistic(a) - logistic(-b))
        for a in reals for b in reals)""",
)


@sigmoid_gap.proof
def _(p: Proof) -> None:
    laws = p.have(
        "exp(b - a) == exp(-a) / exp(-b) and exp(-a) > 0 and exp(-b) > 0", by=tangent_lines()
    )
    product = p.have(
        "sigmoid(a) - sigmoid(b) == sigmoid(a) * (1 - sigmoid(b)) * (1 - exp(b - a))",
        by=auto(sigmoid, laws),
    )
    rule = p.have(
        """all(log(w) == log(x) + log(y) + log(z) for x in reals if x > 0 for y in reals if y > 0
               for z in reals if z > 0 for w in reals if w == x * y * z)""",
        by=tangent_lines(),
    )
    here = rule.at(
        w="sigmoid(a) - sigmoid(b)", x="sigmoid(a)", y="1 - sigmoid(b)", z="1 - exp(b - a)"
    )
    p.conclude(by=auto(product, here, sigmoid_logs.at(x="a"), sigmoid_logs.at(x="b")))
    p.defined(by=auto(product, sigmoid_logs.at(x="a"), sigmoid_logs.at(x="b")))


log_concave = Lemma(
    "classic.sigmoid.log-concave",
    title="The logistic probability of an interval is log-concave in its ends",
    source="Elementary",
    definitions=SIGMOID,
    statement="""all(
        sigmoid(x) > sigmoid(y)
        and log(sigmoid(x) - sigmoid(y))
            >= t * log(sigmoid(a) - sigmoid(b)) + (1 - t) * log(sigmoid(m) - sigmoid(n))
        for t in interval(0, 1) for a in reals for b in reals if sigmoid(a) > sigmoid(b)
        for m in reals for n in reals if sigmoid(m) > sigmoid(n)
        for x in {t * a + (1 - t) * m} for y in {t * b + (1 - t) * n})""",
)


@log_concave.proof
def _(p: Proof) -> None:
    gaps = sigmoid_gap, sigmoid_gap.at(a="m", b="n"), sigmoid_gap.at(a="x", b="y")
    ends = p.have("exp(b - a) < 1 and exp(n - m) < 1", by=auto(*gaps[:2]))
    inner = p.have(
        "exp(y - x) <= t * exp(b - a) + (1 - t) * exp(n - m)",
        by=auto(exp_chord.at(a="b - a", b="n - m")),
    )
    mixed = p.have(
        """exp(y - x) < 1
           and log(1 - exp(y - x)) >= t * log(1 - exp(b - a)) + (1 - t) * log(1 - exp(n - m))""",
        by=applying(
            log_chord.at(x="1 - exp(b - a)", y="1 - exp(n - m)", z="1 - exp(y - x)"), ends, inner
        ),
    )
    chord = p.have("convex(logistic)", by=auto(regular_logistic))
    outer = p.have(
        """logistic(x) <= t * logistic(a) + (1 - t) * logistic(m)
           and logistic(-y) <= t * logistic(-b) + (1 - t) * logistic(-n)""",
        by=auto(chord.at(x="a", y="m"), chord.at(x="-b", y="-n")),
    )
    p.conclude(by=auto(ends, mixed, outer, *gaps))
