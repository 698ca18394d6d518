import pytest

from proofs import InputError, Lemma, auto, verify
from proofs.authoring.files import LIBRARY, in_library, library_claims

TRUE, FALSE = "all(x**2 >= 0 for x in reals)", "all(x**2 > 0 for x in reals)"


def test_it_takes_claims_ids_and_files_and_writes_nothing(workspace, lemma_file):
    file = lemma_file(f"a = Lemma('file.a', statement={TRUE!r})")
    mine = Lemma("mine.a", statement=TRUE)
    results = verify(mine, "classic.cosh-bound", workspace / file, depth="quick")
    assert results and {id: each.verdict for id, each in results.items()} == dict.fromkeys(
        ["mine.a", "classic.cosh-bound", "file.a"], "proved"
    )
    assert [path.name for path in workspace.iterdir()] == [file]


def test_it_is_false_when_a_claim_falls_short():
    results = verify(Lemma("mine.a", statement=FALSE), depth="quick")
    assert not results and results["mine.a"].counterexample == {"x": "0"}
    assert "x = 0" in repr(results)
    assert verify(Lemma("mine.a", statement=FALSE, expected="refuted"), depth="quick")


def test_a_claim_that_is_made_again_gets_a_new_verdict():
    for statement, verdict in [(TRUE, "proved"), (FALSE, "refuted"), (TRUE, "proved")]:
        Lemma("mine.base", statement=statement)
        user = Lemma("mine.user", statement="all(x**2 + 1 >= 1 for x in reals)")
        user.proof(lambda p: p.conclude(by=auto("mine.base")))
        results = verify(user, depth="quick")
        assert results["mine.base"].verdict == verdict
        assert (results[user].verdict == "proved") == (verdict == "proved")


def test_what_it_saves_is_rechecked(workspace, cli):
    assert verify(Lemma("mine.a", statement=TRUE), depth="quick", out="saved")
    assert cli("recheck", "saved").code == cli("report", "saved").code == 0


@pytest.mark.parametrize(
    ("targets", "options", "cause"),
    [
        ((), {}, "name what to verify"),
        ((3,), {}, "not 3"),
        (("absent.py",), {}, "cannot read"),
        (("classic.cosh-bond",), {}, "classic.cosh-bound"),
        (("classic",), {"depth": "slow"}, "depth"),
        (("classic",), {"jobs": 0}, "jobs"),
    ],
)
def test_bad_input_is_named(targets, options, cause, workspace):
    with pytest.raises(InputError, match=cause):
        verify(*targets, **options)


def test_the_id_of_a_claim_of_the_library_is_taken():
    with pytest.raises(InputError, match="is taken"):
        verify(Lemma("classic.cosh-bound", statement=TRUE))


def test_two_claims_of_one_call_need_two_ids():
    with pytest.raises(InputError, match="is taken"):
        verify(Lemma("mine.a", statement=TRUE), Lemma("mine.a", statement=FALSE))


def test_each_claim_of_the_library_is_found_by_its_id_alone():
    claims = library_claims()
    assert {claim.id.partition(".")[0] for claim in claims} <= {p.name for p in LIBRARY.iterdir()}
    assert [in_library(claim.id) for claim in claims[::7]] == claims[::7]
