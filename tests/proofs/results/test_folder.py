import json
from pathlib import Path

import pytest

from proofs import InputError
from proofs.results.folder import read_json, read_results
from proofs.results.output import Output

EMPTY = {
    "format": 1,
    "complete": True,
    "depth": "quick",
    "seed": 0,
    "versions": {"é": "1"},
    "papers": [],
    "definitions": {},
    "claims": [],
}


def test_text_that_is_not_unicode_survives_as_json(workspace):
    Output(workspace, "results").write({"file": json.dumps("\udc80 é", ensure_ascii=False)})
    assert read_json(Path("file")) == "\udc80 é"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_results_are_read_however_they_were_saved(workspace, encoding):
    results = EMPTY | {"a later key": 1}
    text = json.dumps(results, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    Path("file").write_bytes(text.encode(encoding))
    assert read_results(Path("file")) == results


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "cut short"),
        (json.dumps(EMPTY)[:-9], r"cut short.*column \d+"),
        ("[]", "lacks the integer"),
        ("[" * 200_000, "nests too deeply"),
        ('{"format": 1, "format": 1}', "twice"),
        ('{"format": NaN}', "NaN is not a number"),
        ('{"format": 2}', "format 2.*upgrade"),
        ('{"format": 1}', "missing required field `complete`"),
        (json.dumps(EMPTY | {"seed": True}), "seed: Expected `int`"),
        (json.dumps(EMPTY | {"claims": [3]}), r"claims\[0\]: Expected `object`"),
        (json.dumps(EMPTY | {"claims": [{"id": "a"}]}), r"claims\[0\]: .* field `kind`"),
        (
            json.dumps(EMPTY | {"claims": [{"id": "../a"}]}),
            r"claims\[0\].id: .* matching",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_unreadable_results_name_the_fault(workspace, text, message):
    Path("file").write_text(text)
    with pytest.raises(InputError, match=message):
        read_results(Path("file"))
