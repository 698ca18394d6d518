"""The ranks when the Jaccard score of two empty sets is 0."""

from lemmas.classic.rank import affine_hull, full_rank, independent, zero_columns
from lemmas.jaccard.empty_zero_transfer import ZERO_SCORES, Jac0
from lemmas.jaccard.notation import PAPER, Jac
from lemmas.jaccard.ranks import DIMENSIONS, null_vectors, outcomes
from proofs import Definitions, Lemma, Proof, auto, enumeration, symmetry, termwise

ZERO_DIMENSIONS = Definitions(DIMENSIONS, ZERO_SCORES)
loss0 = ZERO_DIMENSIONS.define(
    "loss0(A: set, B: set)", "1 - Jac0(A, B)", "The Jaccard loss, with 1 between empty sets."
)

blocks = Lemma(
    "jaccard.empty-zero-ranks.blocks",
    title="The score matrix is diag(0, K)",
    source=PAPER.at("Appendix E"),
    definitions=ZERO_DIMENSIONS,
    says="The row and the column of the empty set are zero, and the other scores are unchanged.",
    statement="""all(
        Jac0(A, B) == (0 if A == set() or B == set() else Jac(A, B))
        and implies(A != set() or B != set(), Jac0(A, B) == Jac(A, B))
        for s in naturals for A in subsets(s) for B in subsets(s))""",
)


@blocks.proof
def _(p: Proof) -> None:
    p.conclude(by=auto(Jac0, Jac))


score_columns = Lemma(
    "jaccard.empty-zero-ranks.score",
    title="The nonempty columns are independent",
    source=PAPER.at("Appendix E"),
    definitions=ZERO_DIMENSIONS,
    says="The score columns of the nonempty sets are linearly independent.",
    statement="""all(
        x[T] == 0
        for s in naturals if s >= 1 for x in vectors(subsets(s) - {set()})
        if all(sum(Jac0(A, B) * x[B] for B in subsets(s) - {set()}) == 0 for A in subsets(s))
        for T in subsets(s) - {set()})""",
)


@score_columns.proof
def _(p: Proof) -> None:
    p.let("N", "subsets(s) - {set()}")
    with p.prove("all(sum(Jac(A, B) * x[B] for B in N) == 0 for A in N)") as null:
        null.have(
            "sum(Jac(A, B) * x[B] for B in N) == sum(Jac0(A, B) * x[B] for B in N)",
            by=termwise(Jac0),
        )
    p.conclude(by=auto(null, null_vectors.at(s="s", x="x", T="T")))


loss_columns = Lemma(
    "jaccard.empty-zero-ranks.loss",
    title="The loss matrix is still nonsingular",
    source=PAPER.at("Appendix E"),
    definitions=ZERO_DIMENSIONS,
    says="Only the zero vector is sent to zero by the loss matrix.",
    statement="""all(
        x[T] == 0
        for s in naturals if s >= 1 for x in vectors(subsets(s))
        if all(sum(loss0(A, B) * x[B] for B in subsets(s)) == 0 for A in subsets(s))
        for T in subsets(s))""",
)


@loss_columns.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    p.let("N", "Y - {set()}")
    rows = p.given("all(sum(loss0(A, B) * x[B] for B in Y) == 0 for A in Y)")
    empty = p.have("sum(Jac0(set(), B) * x[B] for B in Y) == 0", by=termwise(blocks.at(s="s")))
    mass = p.have(
        "sum(x[B] for B in Y) == 0",
        by=auto(empty, loss0, rows.at(A="set()")),
        why="The row of the empty set is all ones.",
    )
    with p.prove("all(sum(Jac0(A, B) * x[B] for B in N) == 0 for A in Y)") as null:
        null.have(
            "sum(Jac0(A, B) * x[B] for B in N) == sum(Jac0(A, B) * x[B] for B in Y)",
            by=termwise(blocks.at(s="s")),
        )
        null.have("... == 0", by=auto(mass, loss0, rows.at(A="A")))
    rest = p.have("all(x[B] == 0 for B in N)", by=auto(null, score_columns.at(s="s", x="x")))
    first = p.have("sum(x[B] for B in Y) == x[set()]", by=termwise(rest, apart="set()"))
    p.conclude(by=auto(mass, rest, first))


ranks = Lemma(
    "jaccard.empty-zero-ranks",
    title="The ranks when two empty sets score 0",
    source=PAPER.at("Remark 4.4"),
    definitions=ZERO_DIMENSIONS,
    says="The score and shifted loss matrices then have rank 2ˢ − 1, the loss matrix has rank "
    "2ˢ, and its columns have affine dimension 2ˢ − 1.",
    statement="""all(
        rank(Jac0, subsets(s), subsets(s)) == 2**s - 1
        and rank(lambda A, B: loss0(A, B) - 1, subsets(s), subsets(s)) == 2**s - 1
        and rank(loss0, subsets(s), subsets(s)) == 2**s
        and affdim(subsets(s), subsets(s), loss0) == 2**s - 1
        for s in naturals if s >= 1)""",
    checks=[
        enumeration(s=range(1, 6), quick=range(1, 5), deep=range(1, 9)),
        symmetry(s=range(1, 13), deep=range(1, 65)),
    ],
)


@ranks.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    p.let("N", "Y - {set()}")
    size = p.have("len(Y) == 2**s >= 1 and len(N) == 2**s - 1", by=auto(outcomes.at(s="s")))
    found = []
    for entry in ("Jac0(A, B)", "loss0(A, B) - 1"):
        matrix = f"lambda A, B: {entry}"
        zero = p.have(
            f"all({entry} == 0 for A in Y for B in Y - N)",
            by=auto(loss0, blocks.at(s="s")),
        )
        free = p.have(
            f"independent(Y, N, {matrix})", by=auto(independent, loss0, score_columns.at(s="s"))
        )
        p.have(
            f"rank({matrix}, Y, Y) == rank({matrix}, Y, N)",
            by=auto(zero, zero_columns.at(n="s", Y="Y", R="Y", M=matrix, K="N")),
        )
        found.append(
            p.have(
                "... == 2**s - 1", by=auto(free, size, full_rank.at(n="s", Y="Y", R="N", M=matrix))
            )
        )
    free = p.have("independent(Y, Y, loss0)", by=auto(independent, loss_columns.at(s="s")))
    full = p.have(
        "rank(loss0, Y, Y) == 2**s",
        by=auto(free, size, full_rank.at(n="s", Y="Y", R="Y", M="loss0")),
    )
    p.conclude(by=auto(*found, full, size, affine_hull.at(n="s", Y="Y", R="Y", M="loss0")))
