import math

import pytest

from proofs import check, evaluate

NUMBERS = list(range(1, 1001))


@pytest.mark.parametrize("count", [149, 200, 401, 1000])
def test_a_flat_sum_keeps_its_signs(count):
    signs = [-1 if n % 3 else 1 for n in NUMBERS[:count]]
    text = "0" + "".join(f" {'+' if s > 0 else '-'} {n}" for n, s in enumerate(signs, 1))
    assert evaluate(text) == sum(n * s for n, s in enumerate(signs, 1))


def test_other_flat_lists():
    words = list(map(str, NUMBERS[:300]))
    assert evaluate(" * ".join(words)) == math.factorial(300)
    assert evaluate(f"max({', '.join(words)}) - min({', '.join(words)})") == 299
    assert evaluate("len(" + " | ".join(f"{{{word}}}" for word in words) + ")") == 300


@pytest.mark.parametrize(("bound", "verdict"), [(1, "proved"), (0, "refuted")])
def test_a_sum_of_200_terms_is_checked_and_saved(bound, verdict, tmp_path):
    total = " + ".join(f"x**2 / {n * (n + 1)}" for n in NUMBERS[:200])
    answer = check(f"all({total} <= {bound} * x**2 for x in reals)", seconds=60)
    answer.save(tmp_path)
    assert answer.verdict == verdict
