import operator
import random

import pytest

from solvers.simplex import Simplex

HOLDS = {">=": operator.ge, ">": operator.gt, "==": operator.eq}


@pytest.mark.parametrize("seed", range(4))
def test_each_answer_carries_its_own_proof(seed):
    """One tableau serves many systems, as it does in a search."""
    lot, simplex, answers = random.Random(seed), Simplex(lambda work: None), set()
    rows = [
        (
            {
                name: lot.choice([-3, -2, -1, 1, 2])
                for name in lot.sample("wxyz", lot.randint(1, 3))
            },
            lot.randint(-3, 3),
            lot.choice([">=", ">=", ">", ">", "=="]),
        )
        for _ in range(30)
    ]
    bounds = [simplex.bounds(*row, label) for label, row in enumerate(rows)]
    for _ in range(100):
        chosen = lot.sample(range(len(rows)), 7)
        found = simplex.conflict(bound for i in chosen for bound in bounds[i])
        answers.add(found is None)
        if found is None:
            simplex.scatter(lot)
            point = simplex.point()
            for terms, constant, relation in (rows[i] for i in chosen):
                assert HOLDS[relation](sum(c * point[x] for x, c in terms.items()) + constant, 0)
            continue
        assert all(i in chosen and (c > 0 or rows[i][2] == "==") for i, c in found)
        assert not any(sum(c * rows[i][0].get(x, 0) for i, c in found) for x in "wxyz")
        total = sum(c * rows[i][1] for i, c in found)
        assert total < 0 or (total == 0 and any(rows[i][2] == ">" for i, _ in found))
    assert answers == {True, False}
