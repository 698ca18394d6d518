"""Follows docs/tutorial.md to the letter, in a folder outside the checkout."""

import re
import shlex
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "tutorial.md"


def test_the_tutorial_leads_from_a_guess_to_a_proof(workspace, cli):
    file, source, codes = workspace / "signs.py", "", []
    for kind, text in re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL):
        if kind == "python":
            source += text
        elif kind == "diff":
            old, new = (line[1:] for line in text.splitlines())
            assert old in source
            source = source.replace(old, new)
        file.write_text(source, encoding="utf-8")
        for session in text.split("$ proofs ")[1:]:
            command, *expected = session.splitlines()
            ran = cli(*shlex.split(command))
            codes.append(ran.code)
            assert [line for line in expected if line not in ran.out] == [], ran.out + ran.err
    assert codes == [1, 1, 0, 1, 0, 0, 0]
    report = (workspace / "build" / "verification" / "report.html").read_text(encoding="utf-8")
    assert "Add up over the weights." in report
