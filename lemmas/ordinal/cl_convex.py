"""Lemma 8: logistic CL is convex."""

from lemmas.ordinal.cl_model import CL, CL_REBUILT, LINKS, likelihood, model_cdf, sigmoid
from lemmas.ordinal.notation import PAPER
from proofs import (
    Definitions,
    Lemma,
    Proof,
    auto,
    example,
    identity,
    linear,
    semidefinite_program,
    sum_of_squares,
    termwise,
)

exp_chord = Lemma(
    "ordinal.exp-chord",
    title="exp is convex",
    source=PAPER.at("Lemma 8, proof"),
    statement="""all(exp(t * a + (1 - t) * b) <= t * exp(a) + (1 - t) * exp(b)
                     for t in interval(0, 1) for a in reals for b in reals)""",
)


@exp_chord.proof
def _(p: Proof) -> None:
    p.obtain("any(m == t * a + (1 - t) * b for m in reals)", by=example("t * a + (1 - t) * b"))
    with p.prove("all(exp(x) >= exp(m) * (1 + x - m) for x in reals)") as tangent:
        laws = tangent.axiom("exp_sum", x="x - m", y="m"), tangent.axiom("exp_tangent", x="x - m")
        tangent.conclude(by=auto(*laws))
    left = p.have("t * exp(a) >= t * exp(m) * (1 + a - m)", by=auto(tangent.at(x="a")))
    right = p.have("(1 - t) * exp(b) >= (1 - t) * exp(m) * (1 + b - m)", by=auto(tangent.at(x="b")))
    p.have("exp(m) <= t * exp(a) + (1 - t) * exp(b)", by=auto(left, right))


# With e = 0 the upper end of the label is 1, and with f = 0 its lower end is 0.
_MASS = "(sigmoid({a}) if e == 1 else 1) - (sigmoid({b}) if f == 1 else 0)"
FORMS = Definitions(LINKS)
exp_form = FORMS.define(
    "exp_form(e: int, f: int, w: real, a: real, b: real)",
    "exp(w) + e * exp(w - a) + f * exp(w + b) + e * f * (exp(w + b - a) + exp(b - a))",
    "A sum of exponentials of linear forms, and so a convex function of w, a and b.",
)

level_sets = Lemma(
    "ordinal.cl-level-sets",
    title="The logistic likelihood, by a sum of exponentials",
    source=PAPER.at("Lemma 8, proof"),
    definitions=FORMS,
    says="A likelihood is at least exp(w) exactly when a sum of exponentials of linear forms is "
    "at most 1.",
    differs="This takes the place of the paper's Hessian. The flags e and f are 0 for the last "
    "and the first label.",
    statement=f"""all(
        (exp(w) <= {_MASS.format(a="a", b="b")}) == (exp_form(e, f, w, a, b) <= 1)
        for e in range(2) for f in range(2) for w in reals for a in reals for b in reals)""",
)


@level_sets.proof
def _(p: Proof) -> None:
    p.obtain("any(x > 0 and x == exp(-a) for x in reals)", by=example("exp(-a)"))
    p.obtain("any(z > 0 and z == exp(b) for z in reals)", by=example("exp(b)"))
    ends = p.have(
        "sigmoid(a) == 1 / (1 + x) and sigmoid(b) == z / (1 + z)",
        by=auto(sigmoid, p.axiom("exp_sum", x="b", y="-b"), p.axiom("exp_tangent", x="0")),
    )
    pairs = [("w", "-a"), ("w", "b"), ("w + b", "-a"), ("b", "-a")]
    products = p.have(
        """exp(w - a) == exp(w) * x and exp(w + b) == exp(w) * z
           and exp(w + b - a) == exp(w) * z * x and exp(b - a) == z * x""",
        by=auto(*(p.axiom("exp_sum", x=x, y=y) for x, y in pairs)),
    )
    for e, f in ("00", "01", "10", "11"):
        with p.case(f"e == {e} and f == {f}") as case:
            cleared = case.have(
                f"""(exp(w) <= {"1 / (1 + x)" if e == "1" else "1"} - {f} * z / (1 + z))
                    == (exp(w) * (1 + {e} * x) * (1 + {f} * z) + {e} * {f} * x * z <= 1)"""
            )
            case.conclude(by=auto(exp_form, ends, products, cleared))


log_concave = Lemma(
    "ordinal.cl-log-concave",
    title="The logistic likelihood is log-concave",
    source=PAPER.at("Lemma 8, proof"),
    definitions=FORMS,
    statement=f"""all(
        exp(t * w + (1 - t) * z) <= {_MASS.format(a="t * a + (1 - t) * m", b="t * b + (1 - t) * n")}
        for e in range(2) for f in range(2) for t in interval(0, 1)
        for w in reals for a in reals for b in reals if exp(w) <= {_MASS.format(a="a", b="b")}
        for z in reals for m in reals for n in reals if exp(z) <= {_MASS.format(a="m", b="n")})""",
)


@log_concave.proof
def _(p: Proof) -> None:
    first, second = {"w": "w", "a": "a", "b": "b"}, {"w": "z", "a": "m", "b": "n"}
    mixed = {key: f"(t * {first[key]} + (1 - t) * {second[key]})" for key in first}
    call = "exp_form({e}, {f}, {w}, {a}, {b})"
    forms = "{w}", "{w} - {a}", "{w} + {b}", "{w} + {b} - {a}", "{b} - {a}"
    chords = [exp_chord.at(a=x.format(**first), b=x.format(**second)) for x in forms]

    def convexity(e: str, f: str) -> str:
        at_mix, left, right = (call.format(e=e, f=f, **point) for point in (mixed, first, second))
        return f"{at_mix} <= t * {left} + (1 - t) * {right}"

    each = [p.have(convexity(e, f), by=linear(exp_form, *chords)) for e in "01" for f in "01"]
    ends = p.have(
        " and ".join(f"{call.format(e='e', f='f', **point)} <= 1" for point in (first, second)),
        by=auto(level_sets.at(**first), level_sets.at(**second)),
    )
    with p.prove(
        "all(t * x + (1 - t) * y <= 1 for x in reals if x <= 1 for y in reals if y <= 1)"
    ) as mean:
        mean.conclude(by=sum_of_squares())
    cases = [
        mean.at(x=call.format(e=e, f=f, **first), y=call.format(e=e, f=f, **second))
        for e in "01"
        for f in "01"
    ]
    inside = p.have(f"{call.format(e='e', f='f', **mixed)} <= 1", by=auto(ends, *each, *cases))
    p.conclude(by=auto(inside, level_sets.at(**mixed)))


cl_convex = Lemma(
    "ordinal.cl-convex",
    title="Logistic CL is convex",
    source=PAPER.at("Lemma 8"),
    definitions=FORMS,
    says="Between two decisions at which logistic CL is finite, it is finite "
    "and lies below its chord.",
    differs="Our copy lacks the statement of Lemma 8, which is rebuilt from the sentence before "
    "it. The language has no +∞, so convexity is stated on the decisions at which the "
    "loss is finite, with the fact that these form a convex set. As our copy shows it, "
    "the proof has its domain and a sign reversed, which does not affect the lemma. "
    f"{CL_REBUILT}",
    statement="""all(
        likelihood(k, sigmoid, lambda i: t * alpha[i] + (1 - t) * beta[i], y) > 0
        and CL(k, sigmoid, y, lambda i: t * alpha[i] + (1 - t) * beta[i])
            <= t * CL(k, sigmoid, y, alpha) + (1 - t) * CL(k, sigmoid, y, beta)
        for k in naturals if k >= 2 for y in labels(k)
        for alpha in S(k) if likelihood(k, sigmoid, alpha, y) > 0
        for beta in S(k) if likelihood(k, sigmoid, beta, y) > 0 for t in interval(0, 1))""",
)


@cl_convex.proof
def _(p: Proof) -> None:
    p.let("mix(i: int)", "t * alpha[i] + (1 - t) * beta[i]")
    p.let("q(a: int -> real)", "likelihood(k, sigmoid, a, y)")
    p.obtain("any(e == (1 if y < k else 0) for e in range(2))", by=example("1 if y < k else 0"))
    p.obtain("any(f == (1 if y > 1 else 0) for f in range(2))", by=example("1 if y > 1 else 0"))
    masses = p.have(
        " and ".join(
            f"q({x}) == " + _MASS.format(a=f"{x}(y)", b=f"{x}(y - 1)")
            for x in ("alpha", "beta", "mix")
        ),
        by=auto(likelihood, model_cdf),
    )
    p.obtain(
        "any(w == log(q(alpha)) and exp(w) == q(alpha) for w in reals)", by=example("log(q(alpha))")
    )
    p.obtain(
        "any(z == log(q(beta)) and exp(z) == q(beta) for z in reals)", by=example("log(q(beta))")
    )
    ends = {"a": "alpha[y]", "b": "alpha[y - 1]", "m": "beta[y]", "n": "beta[y - 1]"}
    above = p.have(
        "exp(t * w + (1 - t) * z) <= q(mix)",
        by=auto(masses, log_concave.at(**ends)),
    )
    positive = p.have("q(mix) > 0", by=auto(above))
    logs = p.have(
        "t * w + (1 - t) * z <= log(q(mix))",
        by=auto(
            above,
            positive,
            p.axiom("exp_log", x="q(mix)"),
            p.axiom("exp_increasing", x="log(q(mix))", y="t * w + (1 - t) * z"),
        ),
    )
    p.conclude(by=auto(CL, positive, logs))


cl_matrix = Lemma(
    "ordinal.cl-convex.matrix",
    title="The matrix of Lemma 8 is positive semidefinite",
    source=PAPER.at("Lemma 8, proof"),
    says="For f = exp(a) − exp(b), the form of Q = ∇f ∇fᵀ − f ∇²f is exp(a) exp(b) (x − z)², "
    "which is not negative.",
    differs="The derivatives of f are written out.",
    statement="""all(
        (exp(a) * x - exp(b) * z)**2 - (exp(a) - exp(b)) * (exp(a) * x**2 - exp(b) * z**2)
        == exp(a) * exp(b) * (x - z)**2 >= 0
        for a in reals for b in reals for x in reals for z in reals)""",
)


@cl_matrix.proof
def _(p: Proof) -> None:
    signs = p.have("exp(a) > 0 and exp(b) > 0")
    form = p.have(
        """(exp(a) * x - exp(b) * z)**2 - (exp(a) - exp(b)) * (exp(a) * x**2 - exp(b) * z**2)
           == exp(a) * exp(b) * (x - z)**2""",
        by=identity(),
    )
    square = p.have("exp(a) * exp(b) * (x - z)**2 >= 0", by=sum_of_squares(signs))
    p.conclude(by=auto(form, square))


cl_blocks = Lemma(
    "ordinal.cl-convex.semidefinite",
    title="The matrix of Lemma 8, by a semidefinite program",
    source=PAPER.at("Lemma 8, proof"),
    says="Q / exp(a + b) has the rows (1, −1) and (−1, 1). Its form, summed over the inner "
    "labels, is not negative. For k = 3 that is the matrix itself.",
    statement="""all(
        sum(x[y]**2 - 2 * x[y] * x[y - 1] + x[y - 1]**2 for y in range(2, k)) >= 0
        for k in naturals if k >= 3 for x in vectors(range(1, k)))""",
    checks=[semidefinite_program(k=range(3, 7))],
)


@cl_blocks.proof
def _(p: Proof) -> None:
    p.conclude(by=termwise(then=sum_of_squares()))
