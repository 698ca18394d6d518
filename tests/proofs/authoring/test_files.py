import os
from pathlib import Path

import pytest

from proofs import InputError
from proofs.authoring.files import file_claims, library_claim

SOURCE = 'from proofs import Lemma\n\nx = Lemma("my.x", title="Möbius", statement="""1 <\n  2""")\n'


def ids(name):
    return [claim.id for claim in file_claims(Path(name))]


def test_claims_are_found_inside_containers_once_each(lemma_file):
    name = lemma_file("""
        def make(id): return Lemma(id, statement="1 < 2")
        a = make("a")
        again = a
        nested = [make("b"), (make("c"), {"key": [make("d")]}), a, 3]
        nested.append(nested)
        unordered = {make("f"), make("e")}
    """)
    assert ids(name) == list("abcdef")


@pytest.mark.parametrize(
    "data",
    [
        SOURCE.encode("utf-8-sig"),
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.replace("\n", "\r").encode(),
        SOURCE.rstrip().encode(),
        f"# coding: latin-1\n{SOURCE}".encode("latin-1"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(workspace, data):
    path = workspace / "my papers (2)" / "é draft.v1.py"
    path.parent.mkdir()
    path.write_bytes(data)
    [claim] = file_claims(path)
    assert (claim.title, repr(claim.statement)) == ("Möbius", "1 < 2")


@pytest.mark.parametrize(("encoding", "message"), [("utf-16", "UTF-16"), ("cp1252", "a.py:3: ")])
def test_another_encoding_is_refused_with_the_fix(workspace, encoding, message):
    Path("a.py").write_bytes(SOURCE.encode(encoding))
    with pytest.raises(InputError, match=f"{message}.*as UTF-8"):
        ids("a.py")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ny = (", r"mine.py:3: '\(' was never closed"),
        ("x = 1\nreturn", "mine.py:3: 'return' outside function"),
        ("def f():\n    return 1 / 0\nf()", "mine.py:3: ZeroDivisionError"),
        ("import json\njson.loads('{')", "mine.py:3: JSONDecodeError"),
        ("import no_such_module", "mine.py:2: ModuleNotFoundError"),
        ("x = Lemma('x', statement='y > 0')", "mine.py:2: in the statement of x: unknown name y"),
        ("x = Lemma('Big', statement='1 < 2')", "mine.py:2: 'Big' cannot be an id"),
        ("raise SystemExit(0)", "mine.py:2: the file ends the program"),
    ],
)
def test_an_error_names_the_file_and_line(lemma_file, text, message):
    with pytest.raises(InputError, match=message):
        ids(lemma_file(text))


def test_an_error_in_an_imported_neighbour_names_the_neighbour(lemma_file):
    lemma_file("x = undefined_name", "my_notation.py")
    with pytest.raises(InputError, match=r"my_notation.py:2: NameError"):
        ids(lemma_file("import my_notation"))


def test_a_missing_file(workspace):
    with pytest.raises(InputError, match=r"cannot read absent\.py: No such file"):
        ids("absent.py")


@pytest.mark.parametrize(
    "text",
    [
        "for id in 'ab': c = Lemma(id, statement='1 < 0')",
        "Lemma('a', statement='1 < 0'); Lemma('b', statement='1 < 0')",
        "def make(id): Lemma(id, statement='1 < 0')\nmake('a'); make('b')",
        "class Held: a = Lemma('a', statement='1 < 0'); b = Lemma('b', statement='1 < 0')",
        "for id in 'ab': exec('Lemma(id, statement=\"1 < 0\")')",
        "from maker import make\nfor id in 'ab': make(id)",
    ],
)
def test_every_claim_that_a_file_makes_is_found(lemma_file, text):
    lemma_file("def make(id): Lemma(id, statement='1 < 0')\nmake('other')", "maker.py")
    assert ids(lemma_file(text)) == ["a", "b"]


def test_a_loop_that_repeats_an_id_is_refused(cli, lemma_file):
    ran = cli("verify", lemma_file("for k in (3, 2): c = Lemma('c', statement=f'{k} < 3')"))
    assert ran.code == 2 and "the id c is taken" in ran.err


def test_a_file_named_like_a_module_hides_nothing(lemma_file):
    name = lemma_file("import json\nx = Lemma(json.loads('\"x\"'), statement='1 < 2')", "json.py")
    assert ids(name) == ["x"]


def test_an_edit_that_keeps_the_size_and_time_is_seen(lemma_file, run_python):
    lemma_file("from my_base import x")
    script = (
        "import sys, pathlib; sys.dont_write_bytecode = False; sys.pycache_prefix = 'bytecode';"
        "from proofs.authoring.files import file_claims;"
        "print(file_claims(pathlib.Path('mine.py'))[0].statement)"
    )
    for statement in ("1 < 2", "1 > 2"):
        os.utime(lemma_file(f"x = Lemma('x', statement='{statement}')", "my_base.py"), (1e9, 1e9))
        assert run_python("-c", script).out == statement + "\n"


@pytest.mark.parametrize("id", ["classic.polyhedral-link", "classic.margin-loss.hinge"])
def test_a_claim_of_the_library_is_found_by_its_id(id):
    assert library_claim(id).id == id


def test_an_id_that_the_library_lacks_is_refused():
    with pytest.raises(InputError, match="no claim of the library has the id 'nowhere'"):
        library_claim("nowhere")


def test_a_run_names_the_claims_that_it_did_not_check(cli, lemma_file):
    lemma_file("Lemma('near', statement='1 > 2')", "other.py")
    name = lemma_file("""
        import other
        Lemma("mine", statement="1 < 2")
        if __name__ == "__main__":
            Lemma("hidden", statement="1 > 2")
    """)
    ran = cli("verify", name)
    assert ran.code == 0 and "them: near." in ran.err and "at mine.py:5 is not made" in ran.err
