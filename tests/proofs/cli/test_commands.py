import pytest

from reports.wording import sizes

TRUE, FALSE = "all(n >= 0 for n in range(3))", "all(n**2 <= 2**n for n in naturals)"
VACUOUS = "all(n == 7 for n in range(3) if n > 5)"


def test_help_imports_nothing_slow(run_python):
    ran = run_python("-X", "importtime", "-m", "proofs", "verify", "--help")
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in ran.err.splitlines()}
    assert (ran.code, "--depth" in ran.out, "typer" in imported) == (0, True, True)
    assert not imported & {"sympy", "cvxpy", "z3", "hypothesis", "networkx", "numpy", "lemmas"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "jacard"], "Did you mean jaccard"),
        (["verify", "absent.py"], "cannot read absent.py"),
        (["verify", "."], "is not a lemma file"),
        (["verify", "all", "--jobs=0"], "--jobs"),
        (["verify", "all", "--depth=shallow"], "--depth"),
        (["verify", "all", "--time-limit=nan"], "--time-limit"),
        (["search", TRUE, "--seconds=0"], "--seconds"),
        (["search", TRUE, "all(x > 0"], "in statement 2: this bracket is never closed"),
        (["search", "jaccard.mobius-inversoin"], "Did you mean jaccard.mobius-inversion"),
        (["show", "mobius-inversion"], "Did you mean jaccard.mobius-inversion"),
        (["show", "mine.square"], "also name its lemma file"),
        (["show", "a", "b"], "one id"),
        (["report", ".", "--format=doc"], "--format"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, message):
    ran = cli(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


def test_list(cli):
    listed = cli("list", "jaccard", "--json").claims
    assert listed["jaccard.factorial-balancing"]["source"] == "Lemma 5.1"
    assert all(id.startswith("jaccard.") for id in listed)
    assert "ordinal.gat-consistency" in cli("list").out


def test_show(cli, lemma_file):
    name = lemma_file("""
        N = Definitions()
        N.define("two", "2", "A pair.")
        a = Lemma("a", statement="1 < two", definitions=N, source=Paper("Me", "Mine").at("Eq. 1"))
        a.proof(lambda p: p.have("0 < 1", by=auto("jaccard.mobius-inversion"), why="Of course."))
        b = Lemma("b", statement="1 < 2").proof(lambda p: p.conclude(by=auto(a)))
    """)
    shown = cli("show", "a", name, "--json").json
    assert (shown["uses"], shown["used_by"]) == (["jaccard.mobius-inversion"], ["b"])
    out = cli("show", "a", name).out
    for text in ("Eq. 1, Me, Mine", "1 < two", "two := 2", "A pair.", "1. have 0 < 1", "Of course"):
        assert text in out


def test_show_a_claim_of_a_paper_that_lists_its_places(cli):
    ran = cli("show", "jaccard.factorial-balancing")
    assert ran.code == 0
    assert "Lemma 5.1, Mingyuan Zhang" in ran.out
    assert "Appendix E" not in ran.out


@pytest.mark.parametrize("command", [["list"], ["show", "x"], ["verify"]])
def test_users_text_stays_text(cli, lemma_file, command):
    name = lemma_file(r"""
        from proofs.finite import Check, NotCertified
        TEXT = "[/b]:smile:\x1b[2J\r"
        class Loud(Check):
            def certify(self, statement): raise NotCertified(TEXT)
        x = Lemma("x", title=TEXT, statement="1 < 2", checks=[Loud("", "", {"standard": {}})])
    """)
    out = cli(*command, name).out
    assert r"[/b]:smile:\x1b[2J\r" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("statements", "code", "verdicts"),
    [
        ([TRUE], 0, ["tested"]),
        ([VACUOUS, FALSE], 1, ["undecided", "refuted"]),
        ([VACUOUS, "True"], 3, ["undecided", "tested"]),
    ],
)
def test_search_of_statements(cli, statements, code, verdicts):
    ran = cli("search", *statements, "--json")
    assert (ran.code, [found["verdict"] for found in ran.json["claims"]]) == (code, verdicts)


@pytest.mark.parametrize(("expected", "code"), [("refuted", 0), ("proved", 1)])
def test_search_of_a_claim_minds_what_is_expected(cli, lemma_file, expected, code):
    name = lemma_file(f"x = Lemma('x', statement={FALSE!r}, expected={expected!r})")
    ran = cli("search", name, "--seconds=30")
    assert ran.code == code
    for text in ("n = 3", "n**2  is  9", "2**n  is  8"):
        assert text in ran.out


def test_sizes_are_shortened_only_where_they_run_on():
    assert sizes({"s": [1, 2, 3, 5, 6, 9], "k": [2]}, "..") == "s = 1..3, 5, 6, 9; k = 2"
