"""A derived axiom counts only once its stored proof is replayed."""

import json
import shutil

import pytest

from proofs.deriving.__main__ import THEOREMS
from proofs.deriving.theorems import derivation, statements
from proofs.kernel import axioms, rules
from proofs.kernel.derivation import derive, read_terms, replay
from proofs.kernel.errors import Rejected
from proofs.language.parser import parse_statement
from proofs.language.sorts import parse_sort
from proofs.language.terms import name_of, number, variable
from tests.proofs.kernel.certificates import by_z3, written

NAMES = [theorem.name for theorem in THEOREMS]


def test_what_is_stored_is_current():
    """If not, run `python -m proofs.deriving`."""
    assert statements(THEOREMS) | axioms.BASE == axioms.AXIOMS
    assert not axioms.BASE.keys() & NAMES
    assert {path.stem for path in axioms.DERIVED.iterdir()} == {*NAMES, "statements"}
    for name in NAMES:
        derive(name)


@pytest.mark.parametrize("position", range(len(NAMES)), ids=NAMES)
def test_each_outline_still_gives_a_derivation(position):
    found = derivation(THEOREMS[position], THEOREMS[:position])
    theorem, queries = replay(found, read_terms(found["terms"]))
    assert not theorem.hypotheses and not queries


@pytest.mark.parametrize("sort", ["int", "real", "set", "set of real", "Z", "Y", "int -> real"])
def test_it_means_at_each_sort_what_its_text_does(sort):
    for name in NAMES:
        listed = [(v, s.translate({88: f"({sort})", 89: "X"})) for v, s in axioms.variables(name)]
        scope = {v: variable(v, parse_sort(s)) for v, s in listed}
        if "->" not in sort or name in ("sum_congruence", "sum_exchange", "max_finite"):
            expected = list(scope.values()), parse_statement(axioms.AXIOMS[name][1], scope)
            assert axioms.schema(name, sort, "X") == expected


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A copy of the stored proofs, to damage."""
    monkeypatch.setattr(axioms, "DERIVED", shutil.copytree(axioms.DERIVED, tmp_path / "derived"))
    monkeypatch.setattr(axioms, "AXIOMS", dict(axioms.AXIOMS))
    derive.cache_clear()
    axioms.schema.cache_clear()
    yield axioms.DERIVED
    derive.cache_clear()
    axioms.schema.cache_clear()


def use_pascal():
    proof = written(rules.axiom("pascal", number(3), number(1)))
    return replay(proof, read_terms(proof["terms"]))


def test_an_edited_statement_is_refused(stored):
    axioms.AXIOMS["pascal"] = ("n: int, k: int", "n == k")
    with pytest.raises(Rejected, match="stored proof of pascal"):
        use_pascal()


def test_a_fault_in_what_it_rests_on_is_refused(stored):
    shutil.copy(stored / "binomial_row.json", stored / "binomial_step.json")
    with pytest.raises(Rejected, match="stored proof of binomial_step"):
        use_pascal()


@pytest.mark.parametrize("cheat", ["assumed", "circular", "z3"])
def test_a_proof_that_begs_the_question_is_refused(stored, uncertified, cheat):
    axioms.AXIOMS["pascal"] = ("n: int, k: int", "n + k == k + n")
    free, formula = axioms.schema("pascal", "X", "Y")
    assert list(map(name_of, free)) == ["n", "k"]
    proofs = {
        "assumed": rules.assume(formula),
        "circular": rules.axiom("pascal", *free),
        "z3": by_z3(formula),
    }
    (stored / "pascal.json").write_text(json.dumps(written(proofs[cheat])))
    with pytest.raises(Rejected):
        use_pascal()
