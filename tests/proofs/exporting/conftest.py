import subprocess

import pytest

from proofs import Definitions, definiteness, linear_programs
from proofs.results.findings import Finding, Findings
from tests.reports.programs import program

NOTATION = Definitions()
NOTATION.define("half(t: real)", "t / 2")

LINEAR = "all(x + y <= 14/5 for x in reals for y in reals if x + 2*y <= 4 if 3*x + y <= 6)"
DEFINITE = "all(2*x**2 + 3*y**2 > 4*x*y for x in reals for y in reals if x != 0 or y != 0)"
PARABOLA = "all(x * (1 - x) <= half(1/2) for x in reals)"


@pytest.fixture(scope="session")
def findings(tmp_path_factory):
    """A saved folder with one certificate of each kind. The parabola's rests on z3."""
    saved = Findings()
    for id, statement, check in (
        ("my.linear", LINEAR, linear_programs()),
        ("my.definite", DEFINITE, definiteness()),
        ("my.parabola", PARABOLA, linear_programs()),
        ("my.open", "all(exp(x) > 0 for x in reals)", None),
    ):
        checks = [check] if check else []
        saved.add(Finding(id, statement=statement, definitions=NOTATION, checks=checks))
    folder = tmp_path_factory.mktemp("findings")
    saved.save(folder)
    return folder


@pytest.fixture
def coqc(tmp_path):
    """Compiles text. Returns Coq's complaint, which is empty if it has none."""

    command = [program("coqc", "coq"), "-q", "-noglob", "sample.v"]

    def run(text):
        (tmp_path / "sample.v").write_text(text, encoding="utf-8")
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        return ran.stderr if ran.returncode else ""

    return run
