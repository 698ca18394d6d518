"""The lemma of docs/tutorial.md."""

from proofs import Lemma, auto, tangent_lines, termwise

bound = Lemma(
    "my.random-signs",
    title="The moment generating function of a sum with random signs",
    statement="""all(
        sum(log((exp(x[i]) + exp(-x[i])) / 2) for i in range(n))
        <= sum(x[i]**2 for i in range(n)) / 2
        for n in naturals for x in vectors(n))""",
)


@bound.proof
def _(p):
    with p.prove("all(log((exp(t) + exp(-t)) / 2) <= t**2 / 2 for t in reals)") as one:
        raised = one.have(
            "(exp(t) + exp(-t)) / 2 <= exp(t**2 / 2)",
            by=tangent_lines("classic.cosh-bound"),
            why="Multiply the library's bound by exp(t²/2).",
        )
        one.conclude(by=auto(raised), why="Take logarithms.")
    p.conclude(by=termwise(one), why="Add up over the weights.")
