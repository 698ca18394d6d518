import pytest

from proofs import Lemma, backward
from proofs.authoring.attempt import attempt

BOUNDED = Lemma(
    "bounded",
    statement="""all(any(all(a * exp(x) >= M for x in reals) for M in reals)
                     for a in reals if a >= 0)""",
)


@pytest.mark.parametrize(("factor", "proved"), [("t**2", True), ("t**3", False)])
def test_the_hypotheses_of_the_matching_fact_are_checked(factor, proved):
    claim = Lemma(
        "special",
        statement=f"""all(any(all({factor} * exp(x) >= M for x in reals) for M in reals)
                          and t + 1 > t for t in reals)""",
    )
    claim.proof(lambda p: p.conclude(by=backward(BOUNDED)))
    assert (not attempt(claim, {BOUNDED.id: BOUNDED.statement}).failures) == proved
