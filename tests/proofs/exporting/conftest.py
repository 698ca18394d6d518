import re
import shutil
import subprocess
from graphlib import TopologicalSorter

import pytest

from proofs import Definitions, definiteness, linear_programs
from proofs.exporting.coq import checker
from proofs.exporting.coq.derivations import prelude
from proofs.results.findings import Finding, Findings
from tests.reports.programs import program

NOTATION = Definitions()
NOTATION.define("half(t: real)", "t / 2")

LINEAR = "all(x + y <= 14/5 for x in reals for y in reals if x + 2*y <= 4 if 3*x + y <= 6)"
DEFINITE = "all(2*x**2 + 3*y**2 > 4*x*y for x in reals for y in reals if x != 0 or y != 0)"
PARABOLA = "all(x * (1 - x) <= half(1/2) for x in reals)"


@pytest.fixture(scope="session")
def findings(tmp_path_factory):
    """A saved folder with one certificate of each kind."""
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
def trusting(uncertified, tmp_path_factory):
    """A saved folder whose one claim rests on z3's word."""
    saved, checks = Findings(), [linear_programs()]
    saved.add(Finding("my.parabola", statement=PARABOLA, definitions=NOTATION, checks=checks))
    saved.save(folder := tmp_path_factory.mktemp("trusting"))
    return folder


def _complaint(folder, module):
    command = [*checker.compiler(), f"{module}.v"]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    return ran.stderr if ran.returncode else ""


@pytest.fixture(scope="session")
def coq():
    if not shutil.which("rocq"):
        program("coqc", "coq")


@pytest.fixture
def coqc(coq, tmp_path):
    """Compiles text. Returns Coq's complaint, which is empty if it has none."""

    def run(text, module="sample"):
        (tmp_path / f"{module}.v").write_text(text, encoding="utf-8")
        return _complaint(tmp_path, module)

    return run


@pytest.fixture(scope="session")
def compiled_prelude(coq, tmp_path_factory):
    folder, needs = tmp_path_factory.mktemp("prelude"), {}
    for name, text in prelude.texts().items():
        (folder / name).write_text(text, encoding="utf-8")
        required = re.findall(r"^Require \w+ (.*)\.$", text, re.MULTILINE)
        needs[name.removesuffix(".v")] = " ".join(required).split()
    for module in TopologicalSorter(needs).static_order():
        assert _complaint(folder, module) == ""
    return folder


@pytest.fixture
def with_prelude(compiled_prelude, coqc, tmp_path):
    """As `coqc`, for text that requires the prelude."""
    shutil.copytree(compiled_prelude, tmp_path, dirs_exist_ok=True)
    return coqc


@pytest.fixture
def unsigned():
    """Takes the digests out of a manifest, so that the checker hands edited files to Coq."""

    def strip(folder):
        path = folder / "manifest.coq.json"
        path.write_text(path.read_text("utf-8").replace('"sha256"', '"was"'), "utf-8")

    return strip
