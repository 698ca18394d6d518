from benchmarks import statements
from proofs.language.parser import parse_statement


def test_the_statements_are_many_distinct_and_well_formed():
    cases = [case for path in statements.FILES for case in statements.read(path)]
    assert len({parse_statement(case.statement) for case in cases}) == len(cases) >= 300


def test_a_wrong_verdict_fails_the_run(tmp_path, capsys):
    path = tmp_path / "cases.txt"
    path.write_text("[closed]\ntrue 1 < 2\n", encoding="utf-8")
    assert statements.main([str(path), "--seconds", "60"]) == 0
    assert statements.main([str(path), "--at-least", "2"]) == 1
    path.write_text("[closed]\ntrue 1 < 2\ntrue 2 < 1\n", encoding="utf-8")
    assert statements.main([str(path), "--seconds", "60"]) == 1
    assert "1 of 2" in capsys.readouterr().out


def test_too_many_proofs_on_trust_fail_the_run(tmp_path, capsys, request):
    path = tmp_path / "cases.txt"
    path.write_text("[real]\ntrue all(x + 1 > x for x in reals)\nfalse 2 < 1\n", encoding="utf-8")
    assert statements.main([str(path), "--unaided", "90"]) == 0
    request.getfixturevalue("uncertified")
    assert statements.main([str(path), "--unaided", "90"]) == 1
    assert "do not trust z3: 0 of 1" in capsys.readouterr().out


def test_a_sample_is_written_as_lemma_files(tmp_path, capsys):
    path = tmp_path / "cases.txt"
    path.write_text("[closed]\ntrue 1 < 2\ntrue 1 < 3\nfalse 2 < 1\n", encoding="utf-8")
    assert statements.main([str(path), "--emit", "--sample", "1"]) == 0
    assert "lemma files verified: 1 of 1" in capsys.readouterr().out
