"""Entropy, and the inequalities of Gibbs and Pinsker. They are proved, not cited."""

from proofs import Definitions, Lemma, Proof, auto, derivative, example, tangent_lines, termwise

INFORMATION = Definitions()
define = INFORMATION.define

surprise = define(
    "surprise(p: real, q: real)",
    "-p * log(q) if p > 0 else 0",
    "The term −p log q, which is 0 at p = 0 whatever q is.",
)
cross_entropy = define(
    "cross_entropy(k: int, p: int -> real, q: int -> real)",
    "sum(surprise(p[y], q[y]) for y in labels(k))",
    "The expected negative logarithm of q under p.",
)
shannon_entropy = define(
    "shannon_entropy(k: int, p: int -> real)",
    "-sum(p[y] * log(p[y]) for y in labels(k) if p[y] > 0)",
    "The entropy of a distribution, with 0 log 0 = 0.",
)

_BOOK = "Cover and Thomas, Elements of Information Theory, 2nd edition"

log_ratio = Lemma(
    "classic.log-ratio",
    title="The tangent lines of p log(p/q)",
    source="The Fenchel–Young inequality for exp",
    definitions=INFORMATION,
    statement="""all(
        surprise(p, q) - surprise(p, p) >= p * z + p - q * exp(z)
        and (p == q or surprise(p, q) - surprise(p, p) > p - q)
        for p in reals if p >= 0 for q in reals if q > 0 or q == 0 and p == 0 for z in reals)""",
)


@log_ratio.proof
def _(p: Proof) -> None:
    with p.case("p == 0") as case:
        case.conclude(by=auto(surprise))
    with p.case("p > 0") as case:
        case.let("w", "z + log(q) - log(p)")
        laws = case.axiom("exp_sum", x="w", y="log(p)"), case.axiom("exp_sum", x="z", y="log(q)")
        ratio = case.have("q * exp(z) == p * exp(w)", by=auto(*laws))
        tangent = case.have("exp(w) >= 1 + w")
        weak = case.have("p * (log(p) - log(q)) >= p * z + p - q * exp(z)", by=auto(ratio, tangent))
        strict = case.have("implies(p != q, p * (log(p) - log(q)) > p - q)", by=tangent_lines())
        case.conclude(by=auto(surprise, weak, strict))
    p.defined(by=auto(surprise))


gibbs = Lemma(
    "classic.gibbs",
    title="Gibbs' inequality",
    source=f"{_BOOK}, Theorem 2.6.3",
    definitions=INFORMATION,
    says="The cross entropy is at least the entropy, and equals it exactly when q = p.",
    statement="""all(
        cross_entropy(k, p, q) >= shannon_entropy(k, p)
        and (cross_entropy(k, p, q) == shannon_entropy(k, p)) == all(q[y] == p[y]
            for y in labels(k))
        for k in naturals for p in simplex(labels(k)) for q in simplex(labels(k))
        if all(q[y] > 0 for y in labels(k) if p[y] > 0))""",
)


@gibbs.proof
def _(p: Proof) -> None:
    p.let("gap(y: int)", "surprise(p[y], q[y]) - surprise(p[y], p[y]) - p[y] + q[y]")
    own = p.have(
        "shannon_entropy(k, p) == sum(surprise(p[y], p[y]) for y in labels(k))",
        by=termwise(shannon_entropy, surprise),
    )
    total = p.have(
        "cross_entropy(k, p, q) - shannon_entropy(k, p) == sum(gap(y) for y in labels(k))",
        by=auto(cross_entropy, own),
    )
    with p.prove("all(gap(y) > 0 if q[y] != p[y] else gap(y) == 0 for y in labels(k))") as each:
        each.conclude(by=auto(log_ratio.at(p="p[y]", q="q[y]", z="0")))
    lower = p.have("sum(gap(y) for y in labels(k)) >= 0", by=termwise(each))
    with p.prove(
        "all(q[j] == p[j] or sum(gap(y) for y in labels(k)) > 0 for j in labels(k))"
    ) as one:
        part = one.have("sum(gap(y) for y in labels(k)) >= gap(j)", by=termwise(each, apart="j"))
        one.conclude(by=auto(part, each.at(y="j")))
    equal = p.have(
        "implies(all(q[y] == p[y] for y in labels(k)), sum(gap(y) for y in labels(k)) == 0)",
        by=termwise(each),
    )
    p.conclude(by=auto(total, lower, one, equal))


cosh_bound = Lemma(
    "classic.cosh-bound",
    title="cosh t ≤ exp(t²/2)",
    source="Hoeffding's lemma, for a fair coin",
    statement="all(exp(t - t**2 / 2) + exp(-t - t**2 / 2) <= 2 for t in reals)",
)


@cosh_bound.proof
def _(p: Proof) -> None:
    logs = p.have("log(1 + exp(2 * t)) <= log(2) + t + t**2 / 2", by=derivative("t", at="0"))
    p.obtain("any(s == log(2) + t + t**2 / 2 for s in reals)", by=example("log(2) + t + t**2 / 2"))
    raised = p.have("1 + exp(2 * t) <= exp(s)", by=auto(logs))
    laws = [
        p.axiom("exp_sum", x="s", y="-t - t**2 / 2"),
        p.axiom("exp_sum", x="2 * t", y="-t - t**2 / 2"),
    ]
    two = p.have("exp(s + (-t - t**2 / 2)) == 2")
    p.conclude(by=auto(raised, two, *laws))


pinsker = Lemma(
    "classic.pinsker-at-half",
    title="Pinsker's inequality across one half",
    source=f"{_BOOK}, Lemma 11.6.1, a special case",
    definitions=INFORMATION,
    says="If p gives the labels up to i the mass (1 + t)/2, and q puts them on the other side of "
    "1/2, the divergence of q from p is at least t²/2.",
    statement="""all(
        t**2 / 2 <= cross_entropy(k, p, q) - shannon_entropy(k, p)
        for k in naturals for p in simplex(labels(k)) for q in simplex(labels(k))
        if all(q[y] > 0 for y in labels(k) if p[y] > 0) for i in labels(k)
        for t in reals if t == 2 * sum(p[y] for y in labels(k) if y <= i) - 1
        if t * (2 * sum(q[y] for y in labels(k) if y <= i) - 1) <= 0)""",
)


@pinsker.proof
def _(p: Proof) -> None:
    p.let("P", "sum(p[y] for y in labels(k) if y <= i)")
    p.let("Q", "sum(q[y] for y in labels(k) if y <= i)")
    p.obtain("any(a == exp(t - t**2 / 2) for a in reals)", by=example("exp(t - t**2 / 2)"))
    p.obtain("any(b == exp(-t - t**2 / 2) for b in reals)", by=example("exp(-t - t**2 / 2)"))
    own = p.have(
        "shannon_entropy(k, p) == sum(surprise(p[y], p[y]) for y in labels(k))",
        by=termwise(shannon_entropy, surprise),
    )
    with p.prove(
        """all(surprise(p[y], q[y]) - surprise(p[y], p[y])
               >= (1 - t - t**2 / 2) * p[y] - b * q[y]
                  + 2 * t * (p[y] if y <= i else 0) - (a - b) * (q[y] if y <= i else 0)
               for y in labels(k))""",
        why="One tangent line serves the labels up to i, and another the rest.",
    ) as each:
        tangent = log_ratio.at(p="p[y]", q="q[y]")
        signs = each.have("p[y] >= 0 and (q[y] > 0 or q[y] == 0 and p[y] == 0)")
        each.conclude(by=auto(signs, tangent.at(z="t - t**2 / 2"), tangent.at(z="-t - t**2 / 2")))
    summed = p.have(
        """sum(surprise(p[y], q[y]) - surprise(p[y], p[y]) for y in labels(k))
           >= (1 - t - t**2 / 2) * sum(p[y] for y in labels(k)) - b * sum(q[y] for y in labels(k))
              + 2 * t * P - (a - b) * Q""",
        by=termwise(then=auto(each)),
    )
    order = p.have(
        "(a > b) == (t > 0) and (a < b) == (t < 0)",
        by=auto(
            p.axiom("exp_increasing", x="t - t**2 / 2", y="-t - t**2 / 2"),
            p.axiom("exp_increasing", y="t - t**2 / 2", x="-t - t**2 / 2"),
        ),
    )
    small = p.have("b + (a - b) * Q <= 1", by=auto(order, cosh_bound))
    p.conclude(by=auto(cross_entropy, own, summed, small))
