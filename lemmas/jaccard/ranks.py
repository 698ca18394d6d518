"""The Jaccard matrices are nonsingular."""

from lemmas.classic.calibration import CALIBRATION
from lemmas.classic.rank import affine_hull, full_rank, independent
from lemmas.jaccard.definiteness import positive_definite
from lemmas.jaccard.notation import NOTATION, PAPER, Jac, loss
from proofs import Definitions, Lemma, Proof, Theorem, auto, enumeration, symmetry, termwise

DIMENSIONS = Definitions(NOTATION, CALIBRATION)

outcomes = Lemma(
    "jaccard.ranks.outcomes",
    title="The number of outcomes",
    source=PAPER.at("Section 2"),
    says="There are 2ˢ sets of labels, and all but one are nonempty.",
    statement="""all(
        len(subsets(s)) == 2**s >= 1 and len(subsets(s) - {set()}) == 2**s - 1
        for s in naturals)""",
)


@outcomes.proof
def _(p: Proof) -> None:
    labels = p.have("len(labels(s)) == s")
    every = p.have(
        "len(subsets(s)) == 2**s", by=auto(labels, p.axiom("len_subsets", D="labels(s)"))
    )
    p.conclude(by=auto(every))


null_vectors = Lemma(
    "jaccard.ranks.null-vectors",
    title="Principal submatrices are nonsingular",
    source=PAPER.at("Lemma 4.1"),
    definitions=DIMENSIONS,
    says="A vector x on the nonempty sets is zero if Kx vanishes wherever x does not.",
    statement="""all(
        x[T] == 0
        for s in naturals if s >= 1 for x in vectors(subsets(s) - {set()})
        if all(x[A] == 0 or sum(Jac(A, B) * x[B] for B in subsets(s) - {set()}) == 0
               for A in subsets(s) - {set()})
        for T in subsets(s) - {set()})""",
)


@null_vectors.proof
def _(p: Proof) -> None:
    p.let("N", "subsets(s) - {set()}")
    null = p.given("all(x[A] == 0 or sum(Jac(A, B) * x[B] for B in N) == 0 for A in N)")
    form = p.have(
        "sum(x[A] * Jac(A, B) * x[B] for A in N for B in N) == 0",
        by=termwise(over="A", then=auto(null.at(A="A"))),
    )
    p.conclude(by=auto(form, positive_definite.at(s="s", x="x")))


nonempty_rank = Lemma(
    "jaccard.positive-definite.rank",
    title="The rank on the nonempty sets",
    source=PAPER.at("Lemma 4.1, second part"),
    definitions=DIMENSIONS,
    says="The matrix K has rank 2ˢ − 1.",
    statement="""all(
        rank(Jac, subsets(s) - {set()}, subsets(s) - {set()}) == 2**s - 1
        for s in naturals if s >= 1)""",
)


@nonempty_rank.proof
def _(p: Proof) -> None:
    p.let("N", "subsets(s) - {set()}")
    free = p.have("independent(N, N, Jac)", by=auto(independent, null_vectors.at(s="s")))
    full = full_rank.at(n="s", Y="N", R="N", M="Jac")
    p.conclude(by=auto(free, full, outcomes.at(s="s")))


blocks = Lemma(
    "jaccard.ranks.blocks",
    title="The score matrix has two blocks",
    source=PAPER.at("Appendix A.2"),
    definitions=DIMENSIONS,
    says="With the empty set first, the score matrix is diag(1, K).",
    statement="""all(
        sum(Jac(A, B) * x[B] for B in subsets(s))
        == (x[set()] if A == set() else sum(Jac(A, B) * x[B] for B in subsets(s) - {set()}))
        for s in naturals for x in vectors(subsets(s)) for A in subsets(s))""",
)


@blocks.proof
def _(p: Proof) -> None:
    with p.case("A == set()") as case:
        case.have(
            "sum(Jac(A, B) * x[B] for B in subsets(s)) == x[set()]", by=termwise(Jac, apart="set()")
        )
    with p.case("A != set()") as case:
        case.have(
            """sum(Jac(A, B) * x[B] for B in subsets(s))
               == sum(Jac(A, B) * x[B] for B in subsets(s) - {set()})""",
            by=termwise(Jac),
        )


score_columns = Lemma(
    "jaccard.ranks.score",
    title="The score matrix is nonsingular",
    source=PAPER.at("Appendix A.2"),
    definitions=DIMENSIONS,
    says="Only the zero vector is sent to zero by the score matrix.",
    statement="""all(
        x[T] == 0
        for s in naturals if s >= 1 for x in vectors(subsets(s))
        if all(sum(Jac(A, B) * x[B] for B in subsets(s)) == 0 for A in subsets(s))
        for T in subsets(s))""",
)


@score_columns.proof
def _(p: Proof) -> None:
    p.let("N", "subsets(s) - {set()}")
    null = p.given("all(sum(Jac(A, B) * x[B] for B in subsets(s)) == 0 for A in subsets(s))")
    empty = p.have("x[set()] == 0", by=auto(null.at(A="set()"), blocks.at(s="s", x="x", A="set()")))
    rest = p.have(
        "all(sum(Jac(A, B) * x[B] for B in N) == 0 for A in N)", by=auto(blocks.at(s="s", x="x"))
    )
    p.conclude(by=auto(empty, rest, null_vectors.at(s="s", x="x", T="T")))


singletons = Lemma(
    "jaccard.ranks.singletons",
    title="The columns of the singletons",
    source=PAPER.at("Appendix A.2"),
    definitions=DIMENSIONS,
    says="The columns of the empty set and of the singletons add up to the all-ones vector.",
    statement="""all(
        Jac(A, set()) + sum(Jac(A, {j}) for j in labels(s)) == 1
        for s in naturals for A in subsets(s))""",
)


@singletons.proof
def _(p: Proof) -> None:
    each = p.have(
        "all(Jac(A, {j}) == (1 / len(A) if j in A else 0) for j in labels(s))", by=auto(Jac)
    )
    total = p.have(
        "sum(Jac(A, {j}) for j in labels(s)) == sum(1 / len(A) for j in A)", by=termwise(each)
    )
    p.conclude(by=auto(total, Jac))


loss_columns = Lemma(
    "jaccard.ranks.loss",
    title="The loss matrix is nonsingular",
    source=PAPER.at("Appendix A.2"),
    definitions=DIMENSIONS,
    says="Only the zero vector is sent to zero by the loss matrix.",
    statement="""all(
        x[T] == 0
        for s in naturals if s >= 1 for x in vectors(subsets(s))
        if all(sum(loss(A, B) * x[B] for B in subsets(s)) == 0 for A in subsets(s))
        for T in subsets(s))""",
)


@loss_columns.proof
def _(p: Proof) -> None:
    p.let("m", "sum(x[B] for B in subsets(s))")
    p.let("y(A: set)", "sum(Jac(A, B) * x[B] for B in subsets(s))")
    level = p.have("all(y(A) == m for A in subsets(s))", by=auto(loss))
    symmetric = p.have(
        "all(Jac(A, B) == Jac(B, A) for A in subsets(s) for B in subsets(s))", by=auto(Jac)
    )
    p.have(
        """m == sum((Jac(B, set()) + sum(Jac(B, {j}) for j in labels(s))) * x[B]
                    for B in subsets(s))""",
        by=termwise(over="B", then=auto(singletons.at(s="s", A="B"))),
    )
    p.have(
        "... == y(set()) + sum(Jac({j}, B) * x[B] for B in subsets(s) for j in labels(s))",
        by=termwise(symmetric),
    )
    p.have("... == y(set()) + sum(y({j}) for j in labels(s))", by=termwise(over="j"))
    total = p.have(
        "... == y(set()) + sum(m for j in labels(s))",
        by=termwise(over="j", then=auto(level.at(A="{j}"))),
    )
    zero = p.have(
        "m == 0",
        by=auto(total, level.at(A="set()")),
        why="Adding the rows of the empty set and the singletons gives m = (s + 1)m.",
    )
    null = p.have("all(y(A) == 0 for A in subsets(s))", by=auto(level, zero))
    p.conclude(by=auto(null, score_columns.at(s="s", x="x", T="T")))


ranks = Theorem(
    "jaccard.ranks",
    title="Exact Jaccard ranks",
    source=PAPER.at("Theorem 4.2"),
    definitions=DIMENSIONS,
    says="The score, shifted loss and loss matrices have rank 2ˢ, and the loss columns have "
    "affine dimension 2ˢ − 1.",
    statement="""all(
        rank(Jac, subsets(s), subsets(s)) == 2**s
        and rank(lambda A, B: loss(A, B) - 1, subsets(s), subsets(s)) == 2**s
        and rank(loss, subsets(s), subsets(s)) == 2**s
        and affdim(subsets(s), subsets(s), loss) == 2**s - 1
        for s in naturals if s >= 1)""",
    checks=[
        enumeration(s=range(1, 6), quick=range(1, 5), deep=range(1, 9)),
        symmetry(s=range(1, 13), deep=range(1, 65)),
    ],
)


@ranks.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    size = p.have("len(Y) == 2**s >= 1", by=auto(outcomes.at(s="s")))
    found = []
    for matrix, columns in [
        ("Jac", score_columns),
        ("lambda A, B: loss(A, B) - 1", score_columns),
        ("loss", loss_columns),
    ]:
        free = p.have(f"independent(Y, Y, {matrix})", by=auto(independent, loss, columns.at(s="s")))
        found.append(
            p.have(
                f"rank({matrix}, Y, Y) == 2**s",
                by=auto(free, size, full_rank.at(n="s", Y="Y", R="Y", M=matrix)),
            )
        )
    p.conclude(by=auto(*found, size, affine_hull.at(n="s", Y="Y", R="Y", M="loss")))
