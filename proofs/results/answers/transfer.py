"""The answer of `transfer`, from its claims."""

import itertools
from typing import Any

from proofs.kernel.errors import Rejected
from proofs.language.source import show
from proofs.results.answers import spaces
from proofs.results.answers.grounds import Grounds
from proofs.results.judged import Json

KEYS = ("outcomes", "reports", "worst_regret", "witness", "report", "better_report", "curve")
GIVEN = "The losses are the definitions S and T. That they are the ones named is taken as given."
_GAIN = "risk(T, p, {0}) - risk(T, p, {1}) <= _x"
_LISTED = (
    "q in simplex(Y) and optimal(S, q, _n) and regret(T, q, _n) == _x",
    f"all({_GAIN.format('r', 'c')} for r in R for p in simplex(Y) if optimal(S, p, r) for c in R)",
    """all(w(i) in simplex(Y) and regret(S, w(i), report(i)) <= level(i)
        and regret(T, w(i), report(i)) >= height(i) for i in labels(_n))""",
)
_PAIRS = "for B in Y for C in Y if pair(B, C) =="
_ON_SETS = (
    f"""any(distribution(w(1, B, C)) and regret(S, w(1, B, C), B) == 0
        and regret(T, w(1, B, C), B) == _x {_PAIRS} report(1))""",
    f"""all({_GAIN.format("B", "C")} for p in simplex(Y) for B in Y
        if all(risk(S, p, B) <= risk(S, p, D) for D in Y) for C in Y)""",
    f"""all(any(distribution(w(i, B, C)) and regret(S, w(i, B, C), B) <= level(i)
        and regret(T, w(i, B, C), B) >= height(i) {_PAIRS} report(i)) for i in labels(_n))""",
)


def derive(saved: Any, grounds: Grounds) -> Json:
    size = grounds.size("Y", "subsets(_n)")
    if size is None:
        found, forms = spaces.listed(saved["source"], grounds), _LISTED
        grounds.means(
            "regret(M: int -> int -> real, p: int -> real, r: int)",
            "risk(M, p, r) - min(risk(M, p, c) for c in R)",
        )
    else:
        found, forms = spaces.on_sets(size, grounds), _ON_SETS
    ids = ("transfer.attained", "transfer.bound", "transfer.curve")
    attained, bound, corners = map(grounds.claim, ids, forms)
    if attained:
        worst = attained["_x"]
        grounds.says(ids[0], worst)
        found["worst_regret"] = str(worst)
        found |= (
            _witness(saved, grounds, attained["_n"])
            if size is None
            else _orbit_witness(size, grounds, worst)
        )
    if bound:
        grounds.says(ids[1], bound["_x"])
    if not (attained and bound and bound["_x"] == attained["_x"]):
        grounds.lacking.append("that no regret is worse")
    if corners:
        found["curve"] = [
            [str(grounds.value(f"{axis}({i + 1})")) for axis in ("level", "height")]
            for i in range(corners["_n"])
        ]
        drawn = (each for figure in grounds.records[ids[2]]["figures"] for each in figure["series"])
        if any(series["points"] != found["curve"] for series in drawn):
            raise Rejected(f"the figure of {ids[2]} does not show its corners")
    return found


def _witness(saved: Any, grounds: Grounds, report: int) -> Json:
    outcomes, reports = saved["source"]["outcomes"], saved["source"]["reports"]
    best = grounds.value("min(r for r in R if optimal(T, q, r))")
    masses = spaces.support(grounds.vector("q({})", outcomes))
    if report not in grounds.value("R"):
        raise Rejected("the report at the witness is none of R")
    return {"witness": masses, "report": reports[report - 1], "better_report": reports[best - 1]}


def _orbit_witness(size: int, grounds: Grounds, worst: Any) -> Json:
    parts = ("X & B & C", "X & B - C", "X & C - B", "X - B - C")
    code = " + ".join(f"{(size + 1) ** k} * len({part})" for k, part in enumerate(parts))
    grounds.means("orbit(B: set, C: set, X: set)", code)
    grounds.means("w(i: int, B: set, C: set, X: set)", "w_at(i, orbit(B, C, X))")
    grounds.means("pair(B: set, C: set)", "start(len(B & C) + 1, len(B - C) + 1) + len(C - B)")
    (sizes,) = (
        (i, j, k, size - i - j - k)
        for i, j in itertools.product(range(size + 1), repeat=2)
        if i + j <= size
        for k in [grounds.value(f"report(1) - start({i + 1}, {j + 1})")]
        if 0 <= k <= size - i - j
    )
    both, first, second, _ = classes = spaces.classes_of(*sizes)
    report, better = (show(frozenset(both + own)) for own in (first, second))
    orbits = list(spaces.orbits(classes, f"w(1, {report}, {better}, @)", grounds))
    gains = (grounds.value(f"T({o.member}, {report}) - T({o.member}, {better})") for o in orbits)
    if sum(o.size * o.each * gain for o, gain in zip(orbits, gains, strict=True)) != worst:
        raise Rejected("the better report is not optimal for the target")
    names = {
        "report": spaces.set_name(both + first),
        "better_report": spaces.set_name(both + second),
    }
    return spaces.witness(classes, orbits) | names
