"""The weights of GAT when the loss is a convex function of the distance."""

from lemmas.classic.ordered_steps import in_order
from lemmas.ordinal.absolute_error import excess_risk
from lemmas.ordinal.binary_risk import OPTIMA
from lemmas.ordinal.gat_risk import monotone, weights
from lemmas.ordinal.notation import PAPER, L, c, u, v
from lemmas.ordinal.prediction import prediction
from proofs import Definitions, Lemma, Proof, applying, auto, extremum, termwise

CONVEX_LOSSES = Definitions(OPTIMA)
convex_losses = CONVEX_LOSSES.define(
    "convex_losses(k: int)",
    "{g for g in admissible(k) if all(c(g, j) <= c(g, j + 1) for j in range(1, k - 1))}",
    "The admissible losses whose increments do not decrease.",
)

increments = Lemma(
    "ordinal.convex-loss.increments",
    title="A convex loss is superadditive",
    source=PAPER.beyond(),
    definitions=CONVEX_LOSSES,
    statement="""all(
        all(c(g, i) <= c(g, j) for i in range(1, k) for j in range(i, k))
        and all(g[i] + g[j] <= g[i + j] + g[0] for i in range(k) for j in range(k - i))
        for k in naturals for g in convex_losses(k))""",
)


@increments.proof
def _(p: Proof) -> None:
    rising = p.have(
        "all(c(g, i) <= c(g, j) for i in range(1, k) for j in range(i, k))",
        by=applying(in_order.at(f="c(g)", a="1", b="k")),
    )
    with p.prove(
        "all(g[i] + g[j] <= g[i + j] + g[0] for i in range(k) for j in range(k - i))"
    ) as additive:
        before = additive.induction("j")
        additive.conclude(by=auto(c, before.at(j="j - 1"), rising.at(i="j", j="i + j")))
    p.conclude(by=auto(rising, additive))


weight_order = Lemma(
    "ordinal.convex-loss.weights",
    title="For a convex loss, the ratio of u to v rises",
    source=PAPER.beyond(),
    definitions=CONVEX_LOSSES,
    statement="""all(
        u(k, g, p, i) * v(k, g, p, j) <= u(k, g, p, j) * v(k, g, p, i)
        for k in naturals for g in convex_losses(k) for p in simplex(labels(k))
        for i in range(1, k) for j in range(i, k))""",
)


@weight_order.proof
def _(p: Proof) -> None:
    positive = p.have("all(c(g, n) >= 0 for n in range(1, k))", by=auto(c))
    rising = p.have(
        "all(c(g, m) <= c(g, n) for m in range(1, k) for n in range(m, k))",
        by=auto(increments),
    )
    first = p.have(
        "u(k, g, p, i) <= u(k, g, p, j)",
        by=termwise(
            u, then=auto(positive.at(n="j - y + 1"), rising.at(m="i - y + 1", n="j - y + 1"))
        ),
    )
    second = p.have(
        "v(k, g, p, i) >= v(k, g, p, j)",
        by=termwise(v, then=auto(positive.at(n="y - i"), rising.at(m="y - j", n="y - i"))),
    )
    p.conclude(by=auto(first, second, weights, weights.at(i="j")))


total_weight = Lemma(
    "ordinal.convex-loss.total-weight",
    title="For a convex loss, the weights add up to at most its range",
    source=PAPER.beyond(),
    definitions=CONVEX_LOSSES,
    statement="""all(
        sum(u(k, g, p, i) + v(k, g, p, i) for i in range(1, k)) <= g[k - 1] - g[0]
        for k in naturals if k >= 1 for g in convex_losses(k) for p in simplex(labels(k)))""",
)


@total_weight.proof
def _(p: Proof) -> None:
    p.let("weight(y: int, i: int)", "c(g, i - y + 1) if y <= i else c(g, y - i)")
    with p.prove(
        "all(sum(weight(y, i) for i in range(1, k)) <= g[k - 1] - g[0] for y in labels(k))",
        why="The increments on each side of y telescope.",
    ) as each:
        each.let("down(i: int)", "-g[y - i]")
        each.let("up(i: int)", "g[i - y]")
        sides = each.have(
            """sum(weight(y, i) for i in range(1, k))
               == sum(down(i + 1) - down(i) for i in range(1, y))
                  + sum(up(i + 1) - up(i) for i in range(y, k))""",
            by=termwise(c),
        )
        down = each.axiom("sum_telescope", a="1", b="y", f="down")
        up = each.axiom("sum_telescope", a="y", b="k", f="up")
        each.conclude(by=auto(sides, down, up, increments.at(i="y - 1", j="k - y")))
    p.have(
        """sum(u(k, g, p, i) + v(k, g, p, i) for i in range(1, k))
           == sum(p[y] * sum(weight(y, i) for i in range(1, k)) for y in labels(k))""",
        by=termwise(u, v, over="i y"),
    )
    p.have(
        "... <= sum(p[y] * (g[k - 1] - g[0]) for y in labels(k))",
        by=termwise(over="y", then=auto(each)),
    )


excess_range = Lemma(
    "ordinal.excess-range",
    title="The excess risk lies within the range of the loss",
    source=PAPER.at("Section 3.1"),
    definitions=CONVEX_LOSSES,
    statement="""all(
        0 <= excess_risk(k, g, p, alpha) <= g[k - 1] - g[0]
        for k in naturals if k >= 1 for g in admissible(k) for p in simplex(labels(k))
        for alpha in S(k))""",
)


@excess_range.proof
def _(p: Proof) -> None:
    with p.prove("all(g[0] <= L(k, g, p, r) <= g[k - 1] for r in labels(k))") as between:
        ends = monotone.at(i="0", j="abs(y - r)"), monotone.at(i="abs(y - r)", j="k - 1")
        between.have(
            """sum(p[y] * g[0] for y in labels(k)) <= L(k, g, p, r)
               <= sum(p[y] * g[k - 1] for y in labels(k))""",
            by=termwise(L, then=auto(*ends)),
        )
    label = p.have("pred(k, alpha) in labels(k)", by=auto(prediction))
    p.conclude(by=extremum(excess_risk, label, between))
    p.defined(by=auto(prediction))
