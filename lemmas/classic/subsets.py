"""The subsets of 1..s: how many there are, and sums over them."""

from proofs import (
    Lemma,
    Proof,
    applying,
    auto,
    count_by_size,
    remove_element,
    split_subsets,
    termwise,
)

subset_count = Lemma(
    "classic.subsets.count",
    title="The number of subsets",
    source="Elementary",
    says="There are 2ˢ sets of labels, all but one are nonempty, and they make 4ˢ pairs.",
    statement="""all(
        len(subsets(s)) == 2**s >= 1 and len(subsets(s) - {set()}) == 2**s - 1
        and len(subsets(s))**2 == 4**s
        for s in naturals)""",
)


@subset_count.proof
def _(p: Proof) -> None:
    size = p.have("len(labels(s)) == s")
    every = p.have("len(subsets(s)) == 2**s", by=auto(size, p.axiom("len_subsets", D="labels(s)")))
    p.conclude(by=auto(every, p.axiom("power_product", x="2", y="2", n="s")))


subset_sizes = Lemma(
    "classic.subsets.sizes",
    title="The smallest and the largest subset",
    source="Elementary",
    says="Only the empty set has no label, and only the full set has s.",
    statement="""all(
        0 <= len(B) <= s and (len(B) == 0) == (B == set()) and (len(B) == s) == (B == labels(s))
        for s in naturals for B in subsets(s))""",
)


@subset_sizes.proof
def _(p: Proof) -> None:
    p.have("len(labels(s)) == s and len(set()) == 0")


inclusion_exclusion = Lemma(
    "classic.subsets.inclusion-exclusion",
    title="Inclusion and exclusion",
    source="Elementary",
    statement="""all(
        len(A) + len(B) == len(A | B) + len(A & B) and 0 <= len(A & B) <= len(A | B)
        and (A | B == set()) == (len(A | B) == 0)
        for s in naturals for A in subsets(s) for B in subsets(s))""",
)


@inclusion_exclusion.proof
def _(p: Proof) -> None:
    p.conclude(by=auto())


holding = Lemma(
    "classic.subsets.holding",
    title="Half of the sets hold label 1",
    source="Elementary",
    says="Of the sets of labels, 2ˢ⁻¹ hold label 1.",
    statement="""all(
        sum(1 for A in subsets(s) if 1 in A) == 2**(s - 1) for s in naturals if s >= 1)""",
)


@holding.proof
def _(p: Proof) -> None:
    p.let("O", "labels(s) - {1}")
    others = p.have("len(O) == s - 1")
    p.have(
        "sum(1 for A in subsets(s) if 1 in A) == sum(1 for D in subsets(O))",
        by=remove_element("1", then=termwise()),
    )
    p.have("... == 2**(s - 1)", by=auto(others, p.axiom("len_subsets", D="O")))


two_sizes = Lemma(
    "classic.subsets.two-sizes",
    title="Counting subsets by two sizes",
    source="Elementary",
    says="A subset of O is chosen by its part inside C and its part outside C.",
    statement="""all(
        sum(f(len(D & C), len(D - C)) for D in subsets(O))
        == sum(binomial(len(O) - len(C), j)
               * sum(binomial(len(C), i) * f(i, j) for i in range(len(C) + 1))
               for j in range(len(O) - len(C) + 1))
        for n in naturals for O in subsets(n) for C in subsets(O)
        for f in functions(naturals, functions(naturals, reals)))""",
)


@two_sizes.proof
def _(p: Proof) -> None:
    p.have(
        """sum(f(len(D & C), len(D - C)) for D in subsets(O))
           == sum(f(len(I), len(J)) for J in subsets(O - C) for I in subsets(C))""",
        by=split_subsets("C", then=termwise(over="J I")),
        why="Cut D into I inside C and J outside it.",
    )
    p.have(
        """... == sum(binomial(len(C), i) * f(i, len(J))
                      for J in subsets(O - C) for i in range(len(C) + 1))""",
        by=termwise(then=count_by_size()),
        why="Count the sets I by size.",
    )
    counted = p.have(
        """... == sum(binomial(len(O - C), j)
                      * sum(binomial(len(C), i) * f(i, j) for i in range(len(C) + 1))
                      for j in range(len(O - C) + 1))""",
        by=count_by_size(),
        why="Count the sets J by size.",
    )
    outside = p.have("len(O - C) == len(O) - len(C)")
    p.conclude(by=auto(counted, outside))


overlaps = Lemma(
    "classic.subsets.overlaps",
    title="The mean overlap of an a-subset",
    source="Elementary",
    says="A uniformly drawn a-subset of O holds, on average, the share a/|O| of any part of O.",
    statement="""all(
        sum(1 for A in subsets(O) if len(A) == a) == binomial(len(O), a)
        and len(O) * sum(len(A & C) for A in subsets(O) if len(A) == a)
            == a * binomial(len(O), a) * len(O & C)
        for s in naturals for O in subsets(s) for C in subsets(s) for a in labels(len(O)))""",
)


@overlaps.proof
def _(p: Proof) -> None:
    p.let("m", "len(O)")
    count = p.have(
        "sum(1 for A in subsets(O) if len(A) == a) == binomial(m, a)", by=count_by_size()
    )
    with p.prove(
        """all(sum(1 for A in subsets(O) if len(A) == a and j in A) == binomial(m - 1, a - 1)
               for j in O)"""
    ) as holding:
        less = holding.have("len(O - {j}) == m - 1")
        grown = holding.have("all(len(D | {j}) == len(D) + 1 for D in subsets(O - {j}))")
        holding.have(
            """sum(1 for A in subsets(O) if len(A) == a and j in A)
               == sum(1 for D in subsets(O - {j}) if len(D) == a - 1)""",
            by=remove_element("j", then=termwise(grown)),
        )
        holding.have("... == binomial(len(O - {j}), a - 1)", by=count_by_size(less))
        holding.have("... == binomial(m - 1, a - 1)", by=auto(less))
    sizes = p.have(
        "all(sum(1 for j in A & C) == sum(1 for j in O & C if j in A) for A in subsets(O))",
        by=termwise(),
    )
    p.have(
        """sum(len(A & C) for A in subsets(O) if len(A) == a)
           == sum(1 for A in subsets(O) for j in O & C if len(A) == a and j in A)""",
        by=termwise(over="A", then=auto(sizes)),
    )
    total = p.have(
        "... == sum(binomial(m - 1, a - 1) for j in O & C)",
        by=termwise(over="j", then=auto(holding)),
        why="Count label by label.",
    )
    absorbed = p.have(
        "m * binomial(m - 1, a - 1) == a * binomial(m, a)",
        by=auto(p.axiom("binomial_row", n="m", k="a - 1"), p.axiom("binomial_step", n="m", k="a")),
    )
    p.conclude(by=auto(count, total, absorbed))


alternating_sum = Lemma(
    "classic.subsets.alternating-sum",
    title="The alternating sum undoes the sum over subsets",
    source="Rota, On the foundations of combinatorial theory I, 1964",
    statement="""all(
        sum((-1)**len(U - R) * sum(h[Q] for Q in subsets(R)) for R in subsets(U)) == h[U]
        for n in naturals for U in subsets(n) for h in vectors(subsets(n)))""",
)


@alternating_sum.proof
def _(p: Proof) -> None:
    smaller = p.induction("U")
    p.let("G(R: set)", "sum(h[Q] for Q in subsets(R))")
    with p.case("U == set()", why="Each sum has one term."):
        pass
    with p.case("U != set()") as case:
        case.obtain("any(True for x in U)", why="Take an element x of U.")
        case.let("V", "U - {x}")
        grown = case.have(
            "all(G(R | {x}) == G(R) + sum(h[Q | {x}] for Q in subsets(R)) for R in subsets(V))",
            by=remove_element("x"),
            why="A subset of R with x added either lacks x or holds it.",
        )
        fewer = case.have("0 <= len(V) < len(U)")
        sign = case.have(
            """all(len(U - R) == len(V - R) + 1 and U - (R | {x}) == V - R
                   for R in subsets(V))""",
            why="Adding x to R flips the sign.",
        )
        case.have(
            """sum((-1)**len(U - R) * G(R) for R in subsets(U))
               == sum((-1)**len(V - R) * sum(h[Q | {x}] for Q in subsets(R))
                      for R in subsets(V))""",
            by=remove_element("x", grown, sign),
            why="Pair each R that lacks x with R and x together. The terms G(R) cancel.",
        )
        case.have(
            "... == h[U]",
            by=applying(smaller.at(U="V", h="lambda Q: h[Q | {x}]"), fewer),
            why="The induction hypothesis, for V.",
        )
