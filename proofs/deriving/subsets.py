"""Derived axioms on sums over the subsets of a set."""

from proofs.authoring.outline import Proof
from proofs.deriving.sums import smaller_without
from proofs.deriving.theorems import derived, directly
from proofs.tactics.core.automatic import auto
from proofs.tactics.sums.comparison import termwise


def _alone(p: Proof, empty: str, term: str) -> list[object]:
    """An empty set is its only subset. `term` is a function of R."""
    total = f"sum({term} for R in subsets({empty})"
    only = p.have(f"{total}) == {total} if R == {empty})", termwise(then=auto()))
    return [only, p.axiom("sum_single", D=f"subsets({empty})", f=f"lambda R: {term}", a=empty)]


def _reindexed(p: Proof, source: str, target: str, term: str, joined: str, cut: str) -> object:
    """A sum over `target`, whose sets are those of `source` with `joined` added."""
    to, back = f"R | {joined}", f"R - {cut}"
    there = p.have(f"all({to} in {target} and ({to}) - {cut} == R for R in {source})", auto())
    again = p.have(
        f"all({back} in {source} and ({back}) | {joined} == R for R in {target})", auto()
    )
    maps = {"to": f"lambda R: {to}", "back": f"lambda R: {back}"}
    moved = p.axiom("sum_reindex", D=source, E=target, f=f"lambda R: {term.format('R')}", **maps)
    sums = f"sum({term.format(to)} for R in {source}) == sum({term.format('R')} for R in {target})"
    return p.have(sums, directly(there, again, moved))


def _paired(p: Proof, whole: str, x: str, term: str) -> list[object]:
    """The subsets with x match those without. `term` has {} for the subset."""
    lacking, holding = f"subsets({whole} - {{{x}}})", f"{{Q for Q in subsets({whole}) if {x} in Q}}"
    total, first, second = (
        f"sum({term.format('R')} for R in {each})"
        for each in (f"subsets({whole})", lacking, holding)
    )
    split = p.have(f"{total} == {first} + {second}", termwise(then=auto()))
    return [split, _reindexed(p, lacking, holding, term, f"{{{x}}}", f"{{{x}}}")]


@derived("T: set, f: set -> real", "implies(T == set(), sum(f(R) for R in subsets(T)) == f(set()))")
def subsets_of_empty(p: Proof) -> None:
    p.conclude(auto(*_alone(p, "T", "f(R)")))


@derived(
    "T: set, x: int, f: set -> real",
    """implies(x in T, sum(f(R) for R in subsets(T))
                       == sum(f(R) + f(R | {x}) for R in subsets(T - {x})))""",
)
def subsets_remove(p: Proof) -> None:
    p.conclude(directly(*_paired(p, "T", "x", "f({})")))


@derived("D: set of X", "len(subsets(D)) == 2**len(D)")
def len_subsets(p: Proof) -> None:
    with p.prove("all(len(subsets(S)) == 2**len(S) for S in sets(X))") as q:
        earlier = q.induction("S")
        with q.case("S == S - S") as empty:
            empty.conclude(auto(*_alone(empty, "S", "1")))
        with q.case("S != S - S") as more:
            more.obtain("any(True for a in S)", auto())
            facts = smaller_without(more, "S", "a"), *_paired(more, "S", "a", "1")
            more.conclude(auto(*facts, earlier.at(S="S - {a}")))
        q.conclude(auto())
    p.conclude(auto(q.at(S="D")))


@derived(
    "T: set, C: set, f: set -> real",
    """implies(C <= T, sum(f(R) for R in subsets(T))
                       == sum(f(I | J) for J in subsets(T - C) for I in subsets(C)))""",
)
def subsets_split(p: Proof) -> None:
    term, inside, outside = "(f(R) if J == R - C else 0)", "subsets(C)", "subsets(T - C)"
    with p.prove(f"all(f(R) == sum({term} for J in {outside}) for R in subsets(T))") as spread:
        spread.conclude(auto(spread.axiom("sum_single", D=outside, f="lambda J: f(R)", a="R - C")))
    column, wanted = f"sum({term} for R in subsets(T))", f"sum(f(I | J) for I in {inside})"
    with p.prove(f"all({column} == {wanted} for J in {outside})") as gathered:
        fibre = "{Q for Q in subsets(T) if J == Q - C}"
        kept = gathered.have(f"{column} == sum(f(R) for R in {fibre})", termwise(then=auto()))
        gathered.conclude(directly(kept, _reindexed(gathered, inside, fibre, "f({})", "J", "J")))
    row = f"lambda R: sum({term} for J in {outside})"
    facts = (
        p.axiom("sum_congruence", D="subsets(T)", f="f", g=row),
        p.axiom("sum_exchange", D="subsets(T)", E=outside, f=f"lambda R, J: {term}"),
        p.axiom("sum_congruence", D=outside, f=f"lambda J: {column}", g=f"lambda J: {wanted}"),
    )
    p.conclude(directly(spread, gathered, *facts))


@derived(
    "T: set, f: int -> real",
    """sum(f(len(R)) for R in subsets(T))
       == sum(binomial(len(T), i) * f(i) for i in range(len(T) + 1))""",
)
def subsets_by_size(p: Proof) -> None:
    """With a shift s in the argument of f, as the induction needs."""
    both = "binomial(n - 1, i) * (f(i + s) + f(i + s + 1))"
    rows = f"sum(binomial(n, i) * f(i + s) for i in range(n + 1)) == sum({both} for i in range(n))"
    with p.prove(f"all({rows} for n in naturals if n >= 1 for s in integers)") as pascal:
        pascal.let("G(i: int)", "binomial(n - 1, i - 1) * f(i + s)")
        terms = pascal.have(
            "sum(binomial(n, i) * f(i + s) + (G(i + 1) - G(i)) for i in range(n + 1))"
            f" == sum({both} for i in range(n + 1))",
            termwise(then=auto()),
        )
        ends = pascal.axiom("sum_telescope", a="0", b="n + 1", f="G")
        last = pascal.axiom("sum_last", a="0", b="n + 1", f=f"lambda i: {both}")
        zeros = pascal.have("binomial(n - 1, n) == 0 and binomial(n - 1, -1) == 0", auto())
        pascal.conclude(directly(terms, ends, last, zeros))

    by_size = "sum(binomial(len(S), i) * f(i + s) for i in range(len(S) + 1))"
    total = "sum(f(len(R) + s) for R in subsets(S))"
    with p.prove(f"all({total} == {by_size} for S in subsets(T) for s in integers)") as q:
        earlier = q.induction("S")
        with q.case("S == set()") as empty:
            none = empty.have("len(S) == 0", auto())
            one = empty.have(f"{by_size} == f(s)", auto(none))
            only = empty.axiom("subsets_of_empty", T="S", f="lambda R: f(len(R) + s)")
            empty.conclude(auto(one, only))
        with q.case("S != set()") as more:
            more.obtain("any(True for a in S)", auto())
            size, rest = smaller_without(more, "S", "a"), "for R in subsets(S - {a})"
            grown = more.have(
                f"sum(f(len(R | {{a}}) + s) {rest}) == sum(f(len(R) + s + 1) {rest})",
                termwise(then=auto()),
            )
            halves = more.axiom("subsets_remove", T="S", x="a", f="lambda R: f(len(R) + s)")
            shifts = [earlier.at(S="S - {a}", s=s) for s in ("s", "s + 1")]
            row = pascal.at(n="len(S - {a}) + 1", s="s")
            same = more.have(
                f"{by_size} == {by_size.replace('len(S)', '(len(S - {a}) + 1)')}", directly(size)
            )
            more.conclude(auto(size, grown, halves, *shifts, row, same))
        q.conclude(auto())
    p.conclude(auto(q.at(S="T", s="0")))
