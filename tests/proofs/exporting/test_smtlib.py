"""Queries in standard form, and cvc5's opinion of them."""

import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest
import z3
from typer.testing import CliRunner

from proofs.exporting import export, manifest
from proofs.exporting.__main__ import app
from proofs.exporting.smtlib import checker
from proofs.exporting.smtlib.files import query_files
from proofs.exporting.smtlib.standard import standard
from proofs.language.terms import make
from proofs.oracle import decide, solver
from proofs.oracle.translation import script
from proofs.results.findings import Finding, Findings
from tests.proofs.random_statements import Draw, read

RELEASED = Path(__file__).parents[2] / "released" / "format-1"
SETS = [
    "A & B <= A | B",
    "A - B == A - (A & B)",
    "len(A & B) == len(B & A)",
    "implies(n in A, {n} | A == A)",
    "implies({m} == {n}, m == n)",
    "(A - A) == set()",
    "implies(A <= B, subsets(A) <= subsets(B) | subsets(A))",
    "{A, B} - {B} <= {A}",
    "implies({A} == {B}, A == B)",
    "len(subsets(A) - subsets(A)) == 0 or subsets(A) & {A} == {A}",
]


def denial(text):
    return script([make("not", read(text))])


def saved(folder, scripts):
    results = {"claims": [{"id": "my.claim", "z3": 0, "verdict": "proved"}]}
    return manifest.save(folder, "smtlib", True, query_files(results, {"my.claim": scripts}))


def confirm(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--jobs", "1"])


def test_cvc5_confirms_facts_on_sets_with_none_of_z3s_own_syntax(tmp_path):
    scripts = list(map(denial, SETS))
    assert any("(_ map" in s for s in scripts) and any("(Array (Array" in s for s in scripts)
    assert not re.search(r"\(_ map|as const|\(Array \(Array", "".join(map(standard, scripts)))
    saved(tmp_path, scripts)
    found = checker.check(tmp_path, 1, seconds=20)
    assert (found["confirmed"], found["failed"], found["open"]) == (len(SETS), [], [])


def test_the_standard_form_of_a_satisfiable_query_is_never_refuted():
    """The axioms that stand for z3's operations on sets must add nothing false."""
    tried = 0
    for seed in range(80):
        template = Draw(seed).choice(["$s == $s", "$s <= $s", "$i in $s", "{$s} - {$s} == {$s}"])
        original = script([read(Draw(seed).fill(template))])
        if solver.run(original, "smt", 100_000)[0] == "sat":
            tried += 1
            body = standard(original).replace("(set-info :status unsat)", "")
            assert solver.run(body, "triggers", 100_000)[0] != "unsat", original
    assert tried > 20


def test_no_answer_of_z3_escapes_the_export(tmp_path, monkeypatch, uncertified):
    """Every `unsat` of the z3 library itself is counted, whichever door it came through."""
    point = {"clause": 0, "values": {"x": "1"}}
    instances = Findings()
    for id, bound, evidence in (("my.witness", 3, "witness"), ("my.false", 1, "counterexample")):
        body = f"any(y**2 + 17*x < {bound + 15} for y in reals)"
        instances.add(Finding(id, statement=f"all({body} for x in reals)"), **{evidence: point})
    tie = "all(sqrt(17*x)**2 == 17*x for x in reals)"
    instances.add(Finding("my.tie", statement=tie), witness=point)
    instances.save(tmp_path / "instances")

    refuted, check, from_string = set(), z3.Solver.check, z3.Solver.from_string

    def reading(self, text):
        self.text = text
        from_string(self, text)

    def watching(self, *args):
        if (answer := check(self, *args)) == z3.unsat:
            refuted.add(standard(self.text))
        return answer

    monkeypatch.setattr(z3.Solver, "from_string", reading)
    monkeypatch.setattr(z3.Solver, "check", watching)
    monkeypatch.setattr("proofs.results.recheck.available_cores", lambda: 1)
    for value in (*vars(solver).values(), *vars(decide).values()):
        getattr(value, "cache_clear", lambda: None)()
    written, claims = set(), set()
    for folder in (tmp_path / "instances", RELEASED):
        for entry in export(folder, "smtlib", tmp_path / "out")["files"]:
            written.add((tmp_path / "out" / entry["file"]).read_text().partition("\n")[2])
            claims.add(entry["claim"])
    assert written == refuted
    assert {"my.false", "my.tie"} < claims


def test_a_falsified_query_is_caught(trusting, tmp_path):
    (entry,) = export(trusting, "smtlib", tmp_path)["files"]
    assert "cvc5 confirms 1 of 1" in confirm(tmp_path, "--seconds", 2).output
    path = tmp_path / entry["file"]
    path.write_text(path.read_text().replace("(/ 1.0 4.0)", "(/ 1.0 5.0)"))
    ran = confirm(tmp_path, "--seconds", 2, "--json")
    assert ran.exit_code == 1
    (failure,) = json.loads(ran.output)["smtlib"]["failed"]
    assert failure == {"file": entry["file"], "why": "cvc5 answers sat"}


@pytest.mark.parametrize("text", ["(set-logic ALL)(assert (f x))(check-sat)", "", None])
def test_a_file_that_cannot_be_read_fails(tmp_path, text):
    path = tmp_path / saved(tmp_path, [denial("x <= x + 1")])["files"][0]["file"]
    path.unlink() if text is None else path.write_text(text)
    ran = confirm(tmp_path)
    assert ran.exit_code == 1 and "cannot read it" in ran.output


@pytest.mark.parametrize("fault", [lambda: time.sleep(60), lambda: os._exit(1)])
def test_a_hang_or_a_crash_costs_one_query(tmp_path, monkeypatch, fault):
    saved(tmp_path, [denial(f"x <= x + {n}") for n in range(9)])
    monkeypatch.setattr(checker, "ATTEMPTS", ({},))
    monkeypatch.setattr(checker, "_patience", lambda seconds: 1)
    monkeypatch.setattr(
        checker, "_solve", lambda path, *_: fault() if "0001" in path.name else ("unsat", "")
    )
    ran = confirm(tmp_path, "--at-least", 90)
    assert "cvc5 confirms 8 of 9" in ran.output and ran.exit_code == 1


def test_a_query_with_no_standard_form_is_listed(tmp_path):
    found = saved(tmp_path, ["(declare-const x Real)\n(assert (< (^ x 2.0) 0.0))"])
    assert found["files"] == []
    assert found["not_covered"][-1]["why"] == "the operator ^ has no standard form"


def test_the_checker_wants_a_manifest(findings, tmp_path, run_python):
    shutil.copy(findings / "results.json", tmp_path)
    ran = run_python("-m", "proofs.exporting", tmp_path)
    assert ran.code == 2 and "has no manifest" in ran.err
