import itertools

import pytest

from reports.verdicts import VERDICTS, fell_short, meets, qualified


def test_only_a_stronger_verdict_stands_in_for_another():
    stand_ins = {pair for pair in itertools.permutations(VERDICTS, 2) if meets(*pair)}
    assert stand_ins == set(
        itertools.combinations(("proved", "certified", "tested", "undecided"), 2)
    )
    assert all(meets(verdict, verdict) for verdict in VERDICTS)


@pytest.mark.parametrize(
    ("verdict", "expected", "reason", "short"),
    [
        ("proved", "tested", "", False),
        ("proved", "proved", "not certified at n = 3", True),
        ("tested", "refuted", "", True),
        ("undecided", "undecided", "no instance met the hypotheses", False),
    ],
)
def test_missing_evidence_is_a_shortfall(verdict, expected, reason, short):
    assert fell_short({"verdict": verdict, "expected": expected, "reason": reason}) is short


def test_a_citation_qualifies_only_the_verdicts_that_rest_on_it():
    assert qualified({"verdict": "proved", "assuming": ["a", "b"]}) == "proved, assuming a, b"
    assert qualified({"verdict": "certified", "assuming": ["a"]}) == "certified, assuming a"
    assert qualified({"verdict": "refuted", "assuming": ["a"]}) == "refuted"
