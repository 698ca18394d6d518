import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from proofs.processes.tuning import tune

ROOT = Path(__file__).resolve().parents[1]

# As the command line does: tests run side by side, and some of them fork.
tune()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    return _refusing_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refusing_skips((yield))


def _refusing_skips(report):
    """CI installs every program, so a test that skips there is a test that never runs."""
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip in CI: {report.longrepr[-1]}"
    return report


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def claims(self):
        return {claim["id"]: claim for claim in self.json["claims"]}


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty working folder. What is imported from it is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path.resolve())):
            del sys.modules[name]


@pytest.fixture
def lemma_file(workspace):
    """Writes a user's file. The text starts on line 2, below `from proofs import *`."""

    def write(text, name="mine.py"):
        path = workspace / name
        path.parent.mkdir(parents=True, exist_ok=True)
        body = textwrap.dedent(text).lstrip("\n")
        path.write_text(f"from proofs import *\n{body}\n", encoding="utf-8")
        return name

    return write


@pytest.fixture
def uncertified(monkeypatch):
    """No certificate is found in this process and its forks, so z3's word stands."""
    monkeypatch.setattr("proofs.certifying.derivations.derived", lambda *_: None)
    monkeypatch.setattr("proofs.certifying.tableau.refutation", lambda *_: None)


@pytest.fixture
def cli(workspace, monkeypatch, capsys):
    """Runs a command in this process, which saves importing the solvers for each test."""
    from proofs.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["proofs", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def start_python():
    """Starts a Python process that can import this checkout."""

    def start(*arguments, **options):
        return subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )

    return start


@pytest.fixture(scope="session")
def run_python(start_python):
    def run(*arguments, **options):
        with start_python(*arguments, **options) as process:
            try:
                out, err = process.communicate(timeout=600)
            finally:
                process.kill()
        return Ran(process.returncode, out, err)

    return run
