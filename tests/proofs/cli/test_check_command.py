import pytest

from proofs.runner import checking

PATIENT = ("--seconds", "60")


@pytest.mark.parametrize(
    ("statement", "code", "verdict"),
    [
        ("all(factorial(n) >= 2**n for n in naturals if n >= 4)", 0, "proved"),
        ("all(n**2 <= 2**n for n in naturals)", 1, "refuted"),
    ],
)
def test_a_verdict_is_saved_for_recheck_and_report(cli, workspace, statement, code, verdict):
    ran = cli("check", statement, "--json", "--out", "saved", *PATIENT)
    assert (ran.code, ran.json["verdict"], ran.json["statement"]) == (code, verdict, statement)
    again = cli("recheck", "saved", "--json")
    assert (again.code, again.claims["statement"]["verdict"]) == (0, verdict)
    (workspace / "saved" / "report.html").unlink()
    assert cli("report", "saved").code == 0
    assert verdict in (workspace / "saved" / "report.html").read_text(encoding="utf-8")


def test_an_open_statement_has_exit_code_3(cli, monkeypatch):
    monkeypatch.setattr(checking, "_refuting", lambda *_: ())
    ran = cli("check", "all(erf(x) < 1 for x in reals)", *PATIENT)
    assert ran.code == 3
    assert "Tried: arithmetic" in ran.out


@pytest.mark.parametrize("statement", ["x > 0", "1 +", "1 + 1", "", "__import__('os')"])
def test_bad_input_gets_one_message_and_leaves_no_folder(cli, workspace, statement):
    ran = cli("check", statement, "--json", "--out", "saved")
    assert (ran.code, ran.out, ran.err.count("error:")) == (2, "", 1)
    assert not (workspace / "saved").exists()
