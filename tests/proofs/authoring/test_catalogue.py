import pytest

from proofs import InputError, Lemma, Paper, auto
from proofs.authoring.catalogue import Catalogue
from proofs.finite import enumeration


def claim(id, *uses):
    made = Lemma(id, statement="1 < 2")
    return made.proof(lambda p: p.conclude(by=auto(*uses))) if uses else made


def ids(claims):
    return [claim.id for claim in claims]


@pytest.fixture
def catalogue():
    return Catalogue(
        [
            claim("a.top", "a.top.half", "b.base"),
            claim("a.top.half", "b.base"),
            claim("ab.other"),
            claim("b.base"),
        ]
    )


@pytest.mark.parametrize(
    ("targets", "selected"),
    [
        (["all"], ["ab.other", "b.base", "a.top.half", "a.top"]),
        (["a"], ["a.top.half", "a.top"]),
        (["a.top"], ["a.top"]),
        (["a.top."], ["a.top.half"]),
        (["a.top", "b", "b.base"], ["b.base", "a.top"]),
    ],
)
def test_targets(catalogue, targets, selected):
    assert ids(catalogue.select(targets)) == selected


def test_dependencies_come_first(catalogue):
    assert ids(catalogue.with_dependencies([catalogue["a.top"]])) == [
        "b.base",
        "a.top.half",
        "a.top",
    ]


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("b.bsae", "Did you mean b.base"),
        ("B.BASE", "Did you mean b.base"),
        ("other", "Did you mean ab.other"),
        ("", "proofs list"),
        ("x" * 5000, "proofs list"),
    ],
)
def test_a_mistyped_id_gets_advice(catalogue, target, advice):
    with pytest.raises(InputError, match=advice):
        catalogue.select([target])


@pytest.mark.parametrize(
    ("claims", "message"),
    [
        ([claim("a"), claim("a")], r"py:\d+: the id a is taken, at .*py:\d+"),
        ([claim("base"), claim("a", "bsae")], r"py:\d+: .* uses bsae, .*Did you mean base"),
        ([claim("a", "a")], "cycle: a uses a"),
        ([claim("a", "b"), claim("b", "c"), claim("c", "a")], "a uses b uses c uses a"),
        ([Lemma("a", statement="1 < 2", title=3)], "title must be text"),
        ([Lemma("a", statement="1 < 2", source=Paper("A", "T"))], "PAPER.at"),
        ([Lemma("a", statement="1 < 2", checks=[enumeration])], "each of `checks`"),
        ([Lemma("a", statement="1 < 2", checks=[enumeration(n=1)])], r"py:\d+: in a, the size n"),
    ],
)
def test_faults_are_refused_at_load(claims, message):
    with pytest.raises(InputError, match=message):
        Catalogue(claims)


def test_a_file_may_use_the_library_and_its_neighbours(lemma_file):
    lemma_file("x = Lemma('my.base', statement='1 < 2')", "notes/my_base.py")
    name = lemma_file(
        """
        import my_base
        from lemmas.jaccard.mobius import mobius_inversion
        x = Lemma("my.top", statement="1 < 2")
        x.proof(lambda p: p.conclude(by=auto(my_base.x, "jaccard.factorial-balancing")))
        """,
        "notes/lemmas.py",
    )
    loaded = Catalogue.load([name])
    needed = ids(loaded.with_dependencies(loaded.select([name])))
    assert {"my.base", "jaccard.factorial-balancing", "jaccard.mobius-inversion"} < set(needed)
    assert needed[-1] == "my.top"
    assert set(loaded.claims) - loaded.library == {"my.base", "my.top"}


def test_a_library_file_as_a_target_makes_no_duplicate():
    from lemmas.jaccard import mobius

    assert mobius.mobius_inversion in Catalogue.load([mobius.__file__]).select([mobius.__file__])


def test_a_file_with_no_claim_is_no_target(lemma_file):
    name = lemma_file("x = 1")
    with pytest.raises(InputError, match="has no claim"):
        Catalogue.load([name]).select([name])
