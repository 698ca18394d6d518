"""The factorial balancing identity, which makes the reports of the witness tie."""

from lemmas.classic.subsets import two_sizes
from lemmas.jaccard.notation import PAPER
from proofs import (
    Corollary,
    Lemma,
    Proof,
    auto,
    count_by_size,
    enumeration,
    symmetry,
    telescope,
    termwise,
    venn,
)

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
        by=termwise(then=venn()),
        why="A term depends only on the sizes of the parts of D inside and outside C.",
    )
    p.have(
        """... == sum(binomial(m, j) * sum(binomial(c, i) * a(i, j) for i in range(c + 1))
                      for j in range(m + 1))""",
        by=auto(two_sizes.at(O="labels(n)", f="a")),
        why="Count the sets D by these two sizes.",
    )
    p.have(
        """... == sum(binomial(m, j) * sum(binomial(c, i) * b(i, j) for i in range(c + 1))
                      for j in range(m + 1))""",
        by=termwise(then=auto(inner)),
    )
    p.have(
        "... == sum(b(len(D & C), len(D - C)) for D in subsets(n))",
        by=auto(two_sizes.at(O="labels(n)", f="b")),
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
        split = sizes.have(
            """sum((1 + len(B & D)) / ((1 + len(B | D)) * factorial(len(D))) for D in subsets(T))
               == sum(a(len(D & B), len(D - B)) for D in subsets(T))""",
            by=termwise(then=venn()),
        )
        sizes.conclude(by=auto(split, two_sizes.at(n="m", O="T", C="B", f="a")))
    fits = p.have("0 <= c <= n and len(labels(n)) == n and len(labels(c)) == c")
    p.conclude(
        by=auto(
            fits,
            sizes.at(m="s", T="O", B="C"),
            sizes.at(m="n", T="labels(n)", B="labels(c)"),
            factorial_balancing.at(C="labels(c)"),
        ),
        why="So it is the sum for the first n labels and the first c of them.",
    )
