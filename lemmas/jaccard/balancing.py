"""The factorial balancing identity, which makes the reports of the witness tie."""

from lemmas.jaccard.notation import PAPER
from proofs import (
    Corollary,
    Lemma,
    Proof,
    auto,
    count_by_size,
    enumeration,
    split_subsets,
    symmetry,
    telescope,
    termwise,
)

two_sizes = Lemma(
    "jaccard.two-sizes",
    title="Counting subsets by two sizes",
    source=PAPER.at("Appendix B"),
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


factorial_balancing = Lemma(
    "jaccard.factorial-balancing",
    title="Factorial balancing",
    source=PAPER.at("Lemma 5.1"),
    says="Under the weights 1/|D|!, the sum does not depend on C.",
    statement="""all(
        sum((1 + len(C & D)) / ((1 + len(C | D)) * factorial(len(D))) for D in subsets(n))
        == sum(binomial(n, d) / factorial(d + 1) for d in range(n + 1))
        for n in naturals for C in subsets(n))""",
    checks=[enumeration(n=range(9), deep=range(11)), symmetry(n=range(11), deep=range(33))],
)


@factorial_balancing.proof
def _(p: Proof) -> None:
    p.let("c", "len(C)")
    p.let("a(i: int, j: int)", "(1 + i) / ((1 + c + j) * factorial(i + j))")
    p.let("b(i: int, j: int)", "1 / factorial(i + j + 1)")
    inner = p.have(
        """all(sum(binomial(c, i) * a(i, j) for i in range(c + 1))
               == sum(binomial(c, i) * b(i, j) for i in range(c + 1)) for j in naturals)""",
        by=telescope(),
        why="Equation 38. The difference of the two sides telescopes.",
    )
    p.let("m", "len(labels(n)) - c", why="The number of labels outside C.")
    p.have(
        """sum((1 + len(C & D)) / ((1 + len(C | D)) * factorial(len(D))) for D in subsets(n))
           == sum(a(len(D & C), len(D - C)) for D in subsets(n))""",
        by=termwise(),
        why="A term depends only on the sizes of the parts of D inside and outside C.",
    )
    p.have(
        """... == sum(binomial(m, j) * sum(binomial(c, i) * a(i, j) for i in range(c + 1))
                      for j in range(m + 1))""",
        by=auto(two_sizes.at(n="n", O="labels(n)", C="C", f="a")),
        why="Count the sets D by these two sizes.",
    )
    p.have(
        """... == sum(binomial(m, j) * sum(binomial(c, i) * b(i, j) for i in range(c + 1))
                      for j in range(m + 1))""",
        by=termwise(then=auto(inner.at(j="j"))),
    )
    p.have(
        "... == sum(b(len(D & C), len(D - C)) for D in subsets(n))",
        by=auto(two_sizes.at(n="n", O="labels(n)", C="C", f="b")),
        why="The same count, read backwards, stands in for Vandermonde's identity.",
    )
    p.have("... == sum(1 / factorial(len(D) + 1) for D in subsets(n))", by=termwise())
    p.have(
        "... == sum(binomial(n, d) / factorial(d + 1) for d in range(n + 1))",
        by=count_by_size(then=termwise()),
    )


balancing_on_any_set = Corollary(
    "jaccard.factorial-balancing.any-set",
    title="Factorial balancing on any set of labels",
    source=PAPER.at("Appendix C, step 1"),
    says="The identity holds on any set O of labels, not only on the first n.",
    statement="""all(
        sum((1 + len(C & D)) / ((1 + len(C | D)) * factorial(len(D))) for D in subsets(O))
        == sum(binomial(len(O), d) / factorial(d + 1) for d in range(len(O) + 1))
        for s in naturals for O in subsets(s) for C in subsets(O))""",
)


@balancing_on_any_set.proof
def _(p: Proof) -> None:
    p.let("n", "len(O)")
    p.let("c", "len(C)")
    p.let("a(i: int, j: int)", "(1 + i) / ((1 + c + j) * factorial(i + j))")
    with p.prove(
        """all(sum((1 + len(B & D)) / ((1 + len(B | D)) * factorial(len(D))) for D in subsets(T))
               == sum(binomial(n - c, j) * sum(binomial(c, i) * a(i, j) for i in range(c + 1))
                      for j in range(n - c + 1))
               for m in naturals for T in subsets(m) for B in subsets(T)
               if len(T) == n and len(B) == c)""",
        why="The sum depends only on the sizes of the two sets.",
    ) as sizes:
        parts = sizes.have(
            """all(len(B | D) == c + len(D - B) and len(D) == len(D & B) + len(D - B)
                   for D in subsets(T))"""
        )
        split = sizes.have(
            """sum((1 + len(B & D)) / ((1 + len(B | D)) * factorial(len(D))) for D in subsets(T))
               == sum(a(len(D & B), len(D - B)) for D in subsets(T))""",
            by=termwise(parts),
        )
        sizes.conclude(by=auto(split, two_sizes.at(n="m", O="T", C="B", f="a")))
    fits = p.have("0 <= c <= n and len(labels(n)) == n and len(labels(c)) == c")
    p.conclude(
        by=auto(
            fits,
            sizes.at(m="s", T="O", B="C"),
            sizes.at(m="n", T="labels(n)", B="labels(c)"),
            factorial_balancing.at(n="n", C="labels(c)"),
        ),
        why="So it is the sum for the first n labels and the first c of them.",
    )
