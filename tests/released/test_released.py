"""What users saved with a release keeps working. Never make these files again: add a folder."""

import shutil
from pathlib import Path

import pytest

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
SAVED = sorted(path.parent for path in Path(__file__).parent.glob("*/*/results.json"))


@pytest.mark.parametrize("folder", SAVED, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def test_the_folder_of_each_command_is_confirmed_and_rendered(folder, workspace, cli):
    shutil.copytree(folder, workspace / "old")
    ran = cli("recheck", "old", "--json")
    assert (ran.code, ran.json["problems"]) == (0, [])
    assert "The formulas of steps" in ran.json["unconfirmed"][0]
    assert cli("report", "old").code == 0
    report = (workspace / "old" / "report.html").read_text("utf-8")
    assert ran.claims and [id for id in ran.claims if id not in report] == []
    assert "cannot be typeset" not in report


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_saved_results_are_confirmed_and_rendered(folder, workspace, cli):
    shutil.copytree(folder, workspace / "old")
    ran = cli("recheck", "old", "--json")
    assert (ran.code, [claim["problems"] for claim in ran.json["claims"]]) == (0, [[]] * 8)
    assert cli("report", "old").code == 0
    assert "cannot be typeset" not in (workspace / "old" / "report.html").read_text("utf-8")


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_lemma_file_still_comes_out_as_expected(folder, workspace, cli):
    shutil.copy(folder / "claims.py", workspace)
    ran = cli("verify", "claims.py", "--depth", "quick", "--json")
    assert (ran.code, len(ran.claims)) == (0, 8)


def test_a_wrong_verdict_of_an_earlier_release_is_not_confirmed(workspace, cli):
    """Version 0.1.0 took ℓ for l, and saved a false statement as proved."""
    shutil.copytree(Path(__file__).parent / "wrong", workspace / "old")
    assert cli("recheck", "old").code == 1
