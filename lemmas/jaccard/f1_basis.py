"""A family of s² − s + 2 sets that has, among those of each size, a basis of their indicators."""

from lemmas.classic.finite_sums import image
from lemmas.classic.subsets import subset_sizes
from lemmas.jaccard.notation import PAPER
from lemmas.jaccard.ranks import DIMENSIONS
from proofs import Definitions, Lemma, Proof, applying, auto, example, termwise

PIVOTS = Definitions(DIMENSIONS)
pivot = PIVOTS.define(
    "pivot(l: int, j: int)",
    "labels(l + 1) - {j} if j <= l + 1 else labels(l - 1) | {j}",
    "Set number j of a basis among the sets of l labels.",
)
pivots = PIVOTS.define(
    "pivots(s: int)",
    """{B for B in subsets(s)
        if len(B) == 0 or len(B) == s or any(B == pivot(len(B), j) for j in labels(s))}""",
    "The empty set, the full set, and s sets of each size in between.",
)
_LEVEL = "for s in naturals for l in range(1, s)"

members = Lemma(
    "jaccard.f1-rank.pivots",
    title="The pivots of one size",
    source=PAPER.beyond(),
    definitions=PIVOTS,
    says="For 0 < l < s, the s pivots are distinct sets of l labels.",
    statement=f"""all(
        pivot(l, j) <= labels(s) and len(pivot(l, j)) == l and pivot(l, j) in pivots(s)
        and all(pivot(l, i) != pivot(l, j) for i in labels(s) if i != j)
        {_LEVEL} for j in labels(s))""",
)


@members.proof
def _(p: Proof) -> None:
    low = p.have("implies(j <= l + 1, len(labels(l + 1) - {j}) == l)")
    high = p.have("implies(j > l + 1, len(labels(l - 1) | {j}) == l)")
    size = p.have("pivot(l, j) <= labels(s) and len(pivot(l, j)) == l", by=auto(pivot, low, high))
    listed = p.have(
        "any(pivot(l, j) == pivot(len(pivot(l, j)), i) for i in labels(s))", by=example("j", size)
    )
    inside = p.have("pivot(l, j) in pivots(s)", by=auto(pivots, size, listed))
    p.conclude(by=auto(size, inside, pivot))


ends = Lemma(
    "jaccard.f1-rank.ends",
    title="The empty set and the full set are pivots",
    source=PAPER.beyond(),
    definitions=PIVOTS,
    statement="""all(
        pivots(s) <= subsets(s) and set() in pivots(s) and labels(s) in pivots(s)
        for s in naturals)""",
)


@ends.proof
def _(p: Proof) -> None:
    p.conclude(by=auto(pivots, p.have("len(labels(s)) == s and len(set()) == 0")))


level_sum = Lemma(
    "jaccard.f1-rank.level",
    title="A sum over the pivots of one size",
    source=PAPER.beyond(),
    definitions=PIVOTS,
    says="For 0 < l < s, the pivots of size l can be summed over by their numbers.",
    statement=f"""all(
        sum(f[B] for B in pivots(s) if len(B) == l) == sum(f[pivot(l, j)] for j in labels(s))
        {_LEVEL} for f in vectors(pivots(s)))""",
)


@level_sum.proof
def _(p: Proof) -> None:
    p.let("level(B: set)", "f[B] if len(B) == l else 0")
    same = p.have(
        "sum(level(pivot(l, j)) for j in labels(s)) == sum(f[pivot(l, j)] for j in labels(s))",
        by=termwise(then=auto(members)),
    )
    summed = image.at(D="labels(s)", E="pivots(s)", h="pivot(l)", f="level")
    p.conclude(by=applying(summed, same, pivots, members))
    p.defined(by=auto(members))


count = Lemma(
    "jaccard.f1-rank.count",
    title="The number of pivots",
    source=PAPER.beyond(),
    definitions=PIVOTS,
    says="There are s² − s + 2 pivots.",
    statement="all(len(pivots(s)) == s**2 - s + 2 for s in naturals if s >= 1)",
)


@count.proof
def _(p: Proof) -> None:
    p.let("K", "pivots(s)")
    with p.prove("all(sum(1 for B in K if l == len(B)) == s for l in range(1, s))") as each:
        each.have(
            "sum(1 for B in K if l == len(B)) == sum(1 for B in K if len(B) == l)", by=termwise()
        )
        each.have("... == s", by=auto(level_sum.at(f="lambda B: 1")))
    p.have(
        """sum(1 for B in K)
           == sum(1 for B in K if B == set()) + sum(1 for B in K if B == labels(s))
              + sum(1 for B in K for l in range(1, s) if l == len(B))""",
        by=termwise(over="B", then=auto(subset_sizes, ends)),
    )
    p.have("... == 2 + sum(1 for B in K for l in range(1, s) if l == len(B))", by=auto(ends))
    p.have(
        "... == 2 + sum(s for l in range(1, s))",
        by=termwise(over="l", then=auto(each)),
    )


spanning = Lemma(
    "jaccard.f1-rank.spanning",
    title="The pivots span the sets of their size",
    source=PAPER.beyond(),
    definitions=PIVOTS,
    says="Weights c that total t on each pivot of size l total t on every set of that size.",
    statement=f"""all(
        sum(c[i] for i in A) == t
        {_LEVEL} for c in vectors(labels(s)) for t in reals
        if all(sum(c[i] for i in pivot(l, j)) == t for j in labels(s))
        for A in subsets(s) if len(A) == l)""",
)


@spanning.proof
def _(p: Proof) -> None:
    totals = p.given("all(sum(c[i] for i in pivot(l, j)) == t for j in labels(s))")
    p.obtain(
        "any(a == sum(c[i] for i in labels(l + 1)) - t for a in reals)",
        by=example("sum(c[i] for i in labels(l + 1)) - t"),
    )
    with p.prove("all(c[j] == a for j in labels(l + 1))") as low:
        less = low.have(
            "sum(c[i] for i in pivot(l, j)) == sum(c[i] for i in labels(l + 1)) - c[j]",
            by=termwise(pivot, apart="j"),
        )
        low.conclude(by=auto(less, totals))
    first = p.have(
        """sum(c[i] for i in labels(l + 1)) == sum(a for i in labels(l + 1))
           and sum(c[i] for i in labels(l - 1)) == sum(a for i in labels(l - 1))""",
        by=termwise(low),
    )
    level = p.have("t == l * a", by=auto(first))
    with p.prove("all(c[j] == a for j in labels(s) if j > l + 1)") as high:
        more = high.have(
            "sum(c[i] for i in pivot(l, j)) == sum(c[i] for i in labels(l - 1)) + c[j]",
            by=termwise(pivot, apart="j"),
        )
        high.conclude(by=auto(more, first, level, totals))
    total = p.have(
        "sum(c[i] for i in A) == sum(a for i in A)",
        by=termwise(then=auto(low.at(j="i"), high.at(j="i"))),
    )
    p.conclude(by=auto(total, level))
    p.defined(by=auto(pivot))


free = Lemma(
    "jaccard.f1-rank.free",
    title="The pivots of one size are independent",
    source=PAPER.beyond(),
    definitions=PIVOTS,
    says="Weights on the pivots of size l are zero if they total zero at each label.",
    statement=f"""all(
        y[k] == 0
        {_LEVEL} for y in vectors(labels(s))
        if all(sum(y[j] for j in labels(s) if i in pivot(l, j)) == 0 for i in labels(s))
        for k in labels(s))""",
)


@free.proof
def _(p: Proof) -> None:
    totals = p.given(
        "all(sum(y[j] for j in labels(s) if i in pivot(l, j)) == 0 for i in labels(s))"
    )
    with p.prove("all(y[i] == 0 for i in labels(s) if i > l + 1)") as high:
        alone = high.have(
            "sum(y[j] for j in labels(s) if i in pivot(l, j)) == y[i]",
            by=termwise(pivot, apart="i"),
        )
        high.conclude(by=auto(alone, totals))
    p.obtain(
        "any(a == sum(y[j] for j in labels(l + 1)) for a in reals)",
        by=example("sum(y[j] for j in labels(l + 1))"),
    )
    with p.prove("all(y[i] == a for i in labels(l + 1))") as low:
        others = low.have(
            """sum(y[j] for j in labels(s) if i in pivot(l, j))
               == sum(y[j] for j in labels(l + 1)) - y[i]""",
            by=termwise(pivot, high, apart="i"),
        )
        low.conclude(by=auto(others, totals))
    total = p.have(
        "sum(y[j] for j in labels(l + 1)) == sum(a for j in labels(l + 1))", by=termwise(low)
    )
    p.conclude(by=auto(total, low.at(i="k"), high.at(i="k")))
