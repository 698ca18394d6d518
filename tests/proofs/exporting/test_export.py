"""The command, the function and the manifest."""

import json
import shutil
from pathlib import Path

import pytest

from proofs.exporting import NotConfirmed, export
from proofs.language.errors import InputError
from proofs.results.findings import Finding, Findings

RELEASED = Path(__file__).parents[2] / "released" / "format-1"


def test_the_manifest_lists_each_file_and_what_is_left_out(findings, cli, workspace):
    ran = cli("export", findings, "--to", "coq", "--out", "out", "--json")
    assert ran.code == 0
    assert ran.json == json.loads((workspace / "out" / "manifest.coq.json").read_text())
    assert (ran.json["format"], ran.json["to"]) == (1, "coq")
    assert {f["claim"]: f["kind"] for f in ran.json["files"]} == {
        "my.linear": "linear programs",
        "my.definite": "definiteness",
        "my.parabola": "cases and equations",
    }
    assert {p.name for p in (workspace / "out").glob("*.v")} == {
        f["file"] for f in ran.json["files"]
    }
    left_out = {entry["claim"]: entry["why"] for entry in ran.json["not_covered"]}
    assert left_out.keys() == {None, "my.open"}


def test_the_files_go_beside_the_results_by_default(trusting, cli, workspace):
    shutil.copytree(trusting, "run")
    ran = cli("export", "run/results.json", "--to", "smtlib")
    assert ran.code == 0
    assert "Wrote 1 file to run/smtlib" in ran.out
    assert (workspace / "run" / "smtlib" / "my.parabola-0001.smt2").is_file()


@pytest.mark.parametrize("to", ["smtlib", "coq"])
def test_a_folder_that_does_not_recheck_is_refused(findings, cli, workspace, to):
    shutil.copytree(findings, "run")
    path = workspace / "run" / "certificates" / "my.linear.json"
    path.write_text(path.read_text().replace('"-2/5"', '"-3/5"'))
    ran = cli("export", "run", "--to", to, "--out", "out")
    assert ran.code == 1
    assert "does not recheck: my.linear" in ran.err
    assert list((workspace / "out").iterdir()) == []
    with pytest.raises(NotConfirmed):
        export("run", to)


def test_bad_input_is_named(findings, cli, workspace):
    (workspace / "taken").write_text("mine")
    for arguments, message in (
        (["nowhere", "--to", "coq"], "cannot read nowhere/results.json"),
        ([findings, "--to", "coq", "--out", "taken"], "it is a file"),
        ([findings, "--to", "lean"], "lean"),
    ):
        ran = cli("export", *arguments)
        assert ran.code == 2 and message in ran.err
    assert not (workspace / "nowhere").exists()
    with pytest.raises(InputError, match="smtlib or coq"):
        export(findings, "lean")


def test_a_second_export_removes_only_what_the_first_wrote(findings, tmp_path):
    first = [entry["file"] for entry in export(findings, "coq", tmp_path)["files"]]
    (tmp_path / "mine.v").write_text("(* mine *)")
    other = Findings()
    other.add(Finding("my.other", statement="1 < 2"))
    other.save(tmp_path / "other")
    assert export(tmp_path / "other", "coq", tmp_path)["files"] == []
    assert len(first) > 1
    assert {p.name for p in tmp_path.glob("*.v")} == {"mine.v"}


def test_each_claim_has_a_theorem_or_a_reason(tmp_path):
    manifest = export(RELEASED, "coq", tmp_path)
    named = {entry["claim"] for entry in manifest["files"] + manifest["not_covered"]}
    claims = json.loads((RELEASED / "results.json").read_text(encoding="utf-8"))["claims"]
    assert named == {None, *(claim["id"] for claim in claims)}
