"""The findings on a surrogate as claims, in the formulas of the user's file."""

from collections.abc import Sequence

from flint import fmpq

from proofs.calibration.geometry import Approach, Conflict, Geometry, Vertex
from proofs.calibration.refutations import bilinear, linear_arithmetic
from proofs.language.parser import parse
from proofs.language.sorts import INT, REAL, function
from proofs.language.source import source
from proofs.language.terms import Term, abstract, instantiate, variable
from proofs.losses.evidence import Evidence
from solvers.polyhedra import inner

# The order of these variables is the one that `bilinear` expects.
_DISTRIBUTIONS = "for p in simplex(Y) for z in reals"
_PREDICTIONS = "for u in U for x in vectors(Y) if all(x[y] == S(y, u) for y in Y)"


def _chain(index: str, entries: Sequence[object]) -> str:
    cases = "".join(f"{entry} if {index} == {i} else " for i, entry in enumerate(entries[:-1], 1))
    return f"{cases}{entries[-1]}"


def _vector(entries: Sequence[object]) -> str:
    return f"(lambda i: {_chain('i', entries)})"


class Statements:
    def __init__(self, geometry: Geometry, evidence: Evidence) -> None:
        self.geometry, self.evidence, given = geometry, evidence, geometry.surrogate
        define = evidence.define
        define("Y", f"labels({geometry.n})", f"The outcomes: {', '.join(given.outcomes)}.")
        define("R", f"labels({len(given.reports)})", f"The reports: {', '.join(given.reports)}.")
        define("U", f"vectors(labels({geometry.d}))", f"Predictions: {', '.join(given.variables)}.")
        evidence.matrix("L", given.loss, "The target loss of report j on outcome i.")
        calls = []
        for y, (name, formula) in enumerate(zip(given.outcomes, given.formulas, strict=True), 1):
            define(f"S_{y}(u: int -> real)", self._text(formula), f"The surrogate on {name}.")
            calls.append(f"S_{y}(u)")
        define("S(y: int, u: int -> real)", _chain("y", calls), "The surrogate.")
        define(
            "risk(p: int -> real, u: int -> real)",
            "sum(p[y] * S(y, u) for y in Y)",
            "The surrogate risk.",
        )
        define(
            "regret(p: int -> real, r: int)",
            "max(sum(p[y] * (L(y, r) - L(y, b)) for y in Y) for b in R)",
            "The target regret.",
        )
        if given.link:
            cases = ""
            for r, condition in given.link[:-1]:
                meaning = f"The link's condition for {given.reports[r]}."
                define(f"region_{r + 1}(u: int -> real)", self._text(condition), meaning)
                cases += f"{r + 1} if region_{r + 1}(u) else "
            define("link(u: int -> real)", f"{cases}{given.link[-1][0] + 1}", "The link.")

    def _define_regions(self) -> None:
        """The link as a relation, whose cases are split more cheaply than those of a function."""
        earlier, conditions = list[str](), ["False"] * len(self.geometry.surrogate.reports)
        link = self.geometry.surrogate.link or []
        for position, (r, _) in enumerate(link, 1):
            own = f"region_{r + 1}(u)" if position < len(link) else "True"
            self.evidence.define(
                f"gives_{r + 1}(u: int -> real)",
                " and ".join([own, *earlier]),
                f"Report {r + 1} is the first whose condition holds.",
            )
            conditions[r] = f"gives_{r + 1}(u)"
            earlier.append(f"not {own}")
        self.evidence.define(
            "gives(u: int -> real, r: int)", _chain("r", conditions), "The link gives r at u."
        )

    def _text(self, term: Term) -> str:
        scope = {"u": variable("u", function(INT, REAL))}
        names = self.geometry.surrogate.variables
        for name in reversed(names):  # all are bound first, because one may be called u
            term = abstract(variable(name, REAL), term)
        for i in range(len(names)):
            term = instantiate(term, parse(f"u[{i + 1}]", scope))
        return source(term)

    def bound(self, c: fmpq) -> bool:
        self._define_regions()
        return self.evidence.claim(
            "surrogate.regret-bound",
            "The regret bound",
            f"Target regret is at most {c} times surrogate regret, at every distribution and "
            "every prediction.",
            f"""all(sum(p[y] * (L(y, r) - L(y, b)) for y in Y)
                    <= {c} * (sum(p[y] * x[y] for y in Y) - z)
                    {_DISTRIBUTIONS} {_PREDICTIONS} if all(z <= risk(p, v) for v in U)
                    for r in R if gives(u, r) for b in R)""",
            bilinear(self.geometry),
        )

    def some_link(self) -> bool:
        """The two hypotheses of the cited fact that some link is calibrated."""
        points, reports = self.geometry.representatives, self.geometry.shared_reports()
        self.evidence.define("K", f"labels({len(points)})", "The indices of the representatives.")
        self.evidence.matrix("W", points, "The representative predictions, one a row.")
        self.evidence.vector("shared", [r + 1 for r in reports], "A report for each row of W.")
        below = "if all(z <= risk(p, W(j)) for j in K)"
        return self.evidence.claim(
            "surrogate.representatives",
            "Finitely many predictions are enough",
            f"At each distribution, one of {len(points)} listed predictions is optimal.",
            f"all(z <= sum(p[y] * x[y] for y in Y) {_DISTRIBUTIONS} {below} {_PREDICTIONS})",
            bilinear(self.geometry),
        ) and self.evidence.claim(
            "surrogate.shared-reports",
            "Each cell has an optimal report",
            "Each listed prediction has a report that is optimal wherever the prediction is.",
            f"""all(sum(p[y] * (L(y, shared(k)) - L(y, b)) for y in Y) <= 0
                    {_DISTRIBUTIONS} {below} for k in K if risk(p, W(k)) <= z for b in R)""",
            bilinear(self.geometry),
        )

    def approach(self, found: Approach) -> bool:
        p, gap = found.vertex.p, found.surrogate_regret
        losses = [
            max(row[0] + inner(row[1:], found.inside) for row in rows)
            for rows in self.geometry.pieces
        ]
        rate = inner(p, losses) - found.vertex.risk - gap
        ends = zip(found.limit, found.inside, strict=True)
        path = _vector([f"{a} + t * ({b - a})" for a, b in ends])
        self.evidence.define("q(i: int)", _chain("i", p), "The worst distribution.")
        return self.evidence.claim(
            "surrogate.least-constant" if gap else "surrogate.counterexample",
            "No smaller constant works" if gap else "The link is not calibrated",
            f"Along a segment the target regret stays {found.target_regret}, "
            f"while the surrogate regret falls to at most {gap}.",
            f"""q in simplex(Y) and regret(q, {found.report + 1}) == {found.target_regret} and all(
                link({path}) == {found.report + 1}
                and risk(q, {path}) <= risk(q, v) + {gap} + ({rate}) * t
                for t in interval(0, 1) if t > 0 for v in U)""",
            linear_arithmetic(),
        )

    def conflict(self, found: Conflict) -> bool:
        vertices: Sequence[Vertex] = found.vertices
        self.evidence.matrix("P", [vertex.p for vertex in vertices], "Distributions, one a row.")
        self.evidence.define("w(i: int)", _chain("i", found.u), "A prediction.")
        each = f"for k in labels({len(vertices)})"
        return self.evidence.claim(
            "surrogate.no-link",
            "No link is calibrated",
            "One prediction is optimal at distributions that share no optimal report.",
            f"""all(P(k) in simplex(Y) and all(risk(P(k), w) <= risk(P(k), v) for v in U) {each})
                and all(any(regret(P(k), r) > 0 {each}) for r in R)""",
            linear_arithmetic(),
        )
