"""Names that look different are different, though Python's parser folds them."""

import unicodedata

import pytest

from proofs import Definitions, InputError, calibrate, check, evaluate
from proofs.language.latex import latex
from proofs.language.parser import parse_statement

PAIRS = [("ℓ", "l"), ("ϕ", "φ"), ("ϵ", "ε"), ("xᵢ", "xi"), ("𝑥", "x")]


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_in_a_statement(a, b):
    answer = check(f"all({a} <= {b} for {a} in reals for {b} in reals)", seconds=60)
    assert answer.verdict == "refuted" and answer.counterexample.keys() == {a, b}


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_in_a_definition_and_a_lambda(a, b):
    notation = Definitions()
    notation.define(f"f({a}: real, {b}: real)", f"{a} - {b}")
    notation.define(f"{a}(g: real -> real -> real)", "g(5, 3)")
    assert evaluate("f(5, 3)", notation) == 2
    assert evaluate(f"{a}(lambda {a}, {b}: {a} - {b})", notation) == 2


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_they_are_typeset_apart(a, b):
    typeset = latex(parse_statement(f"all({a} <= {b} for {a} in reals for {b} in reals)"))
    assert typeset != latex(parse_statement(f"all({b} <= {b} for {a} in reals for {b} in reals)"))
    assert "U+" not in typeset


def test_an_unknown_name_points_to_its_double():
    with pytest.raises(InputError, match=r"unknown name ϵ: did you mean ε\? They differ"):
        parse_statement("all(ϵ >= 0 for ε in naturals)")


def test_an_accent_is_one_however_it_is_saved():
    apart = unicodedata.normalize("NFD", "ŷ")
    assert evaluate(f"sum({apart} for ŷ in range(4))") == 6


def test_in_a_surrogate(tmp_path):
    text = """variables = ["ℓ", "l"]
        target = {reports = ["plus", "minus"], loss = {plus = [0, 1], minus = [1, 0]}}
        surrogate = {plus = "max(0, 1 - ℓ)", minus = "max(0, 1 + ℓ)"}
        link = {plus = "%s >= 0", minus = "True"}"""
    for name, calibrated in (("ℓ", True), ("l", False)):
        (tmp_path / "s.toml").write_text(text % name, encoding="utf-8")
        answer = calibrate(tmp_path / "s.toml")
        assert answer.calibrated is calibrated is bool(answer)


def test_a_keyword_argument_finds_its_variable(cli, lemma_file):
    name = lemma_file("""
        base = Lemma("base", statement="all(ℓ * ℓ >= ℓ for ℓ in naturals)",
                     checks=[enumeration(ℓ=range(3))])
        base.proof(lambda p: p.conclude(by=auto()))
        top = Lemma("top", statement="all((ϵ + 1) * (ϵ + 1) > ϵ for ϵ in naturals)")
        top.proof(lambda p: p.conclude(by=auto(base.at(ℓ="ϵ + 1"))))
    """)
    ran = cli("verify", name, "--json")
    assert ran.code == 0 and ran.claims["base"]["sizes"] == {"ℓ": [0, 1, 2]}
