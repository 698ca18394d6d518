import itertools
import random

import pytest

from solvers.sat import Learned, Search


def satisfiable(clauses, count):
    choices = itertools.product(*((n, -n) for n in range(1, count + 1)))
    return any(all(set(choice) & set(clause) for clause in clauses) for choice in choices)


@pytest.mark.parametrize("seed", range(4))
def test_the_search_agrees_with_trying_every_assignment(seed):
    lot, count, answers = random.Random(seed), 7, set()
    for _ in range(40):
        clauses = [
            [n * lot.choice([1, -1]) for n in lot.sample(range(1, count + 1), 3)] for _ in range(34)
        ]
        search, guard = Search(lambda work: None), count + 1
        search.add([guard])
        for half in (range(17), range(17, 34)):  # clauses may come between two searches
            for i in half:
                search.add([-guard, *clauses[i]], i)
            if (labels := search.refutation()) is not None:
                break
        answers.add(labels is None)
        if labels is None:
            assert all(search.true.keys() & set(clause) for clause in clauses)
        else:
            used = [clauses[label] for label in labels if not isinstance(label, Learned)]
            assert not satisfiable(used, count)
    assert answers == {True, False}


def test_a_clause_waits_for_its_guard():
    search = Search(lambda work: None)
    search.add([-1, 2, 3])
    assert search.refutation() is None and not search.true
    search.add([1])
    assert search.refutation() is None and search.true.keys() & {2, 3}


def test_a_theory_closes_branches():
    def theory(trail):
        return next((([-n], f"not {n}") for n in (2, 3) if n in trail), None)

    search = Search(lambda work: None)
    search.add([1], "one")
    search.add([4], "idle")
    search.add([-1, 2, 3], "either")
    labels = [label for label in search.refutation(theory) if isinstance(label, str)]
    assert sorted(labels) == ["either", "not 2", "not 3", "one"]
