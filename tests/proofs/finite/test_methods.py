"""Each method certifies true statements of its kind, and no method certifies a false one."""

import json

import pytest

from proofs import Definitions, finite
from proofs.finite import NotCertified
from proofs.kernel.refutation import check_refutation
from proofs.language.parser import parse_statement
from proofs.language.trust import trusted_queries

NAMES = Definitions()
NAMES.define("risk(p: int -> real, x: real)", "sum(p[y] * abs(y - x) for y in range(3))", "")
NAMES.define(
    "margin(q: real, x: real)", "q * max(0, 1 - x) + (1 - q) * max(0, 1 + x)", "The hinge risk."
)
NAMES.define(
    "kinked(q: real, x: real)",
    "q * max(1 - 2 * x, 1 - x, 0) + (1 - q) * max(1 + 2 * x, 1 + x, 0)",
    "",
)
NAMES.define(
    "fused(w: real, x: int -> real)", "abs(x[0]) + abs(x[1] - 1) + w * abs(x[0] - x[1])", ""
)
NAMES.define("top(p: int -> real)", "max(p[i] for i in range(3))", "")

XY = "for x in reals for y in reals"
V3 = "for x in vectors(range(3))"
NONZERO = f"{V3} if any(x[i] != 0 for i in range(3))"
HILBERT = "sum(x[i] * x[j] / (i + j + 1) for i in range({0}) for j in range({0}))"
P3 = "for p in simplex(3)"

# A statement with a hole, what makes it true, and what makes it false or undefined.
CASES = {
    "enumeration": [
        ("all(sum(binomial(n, k) for k in range(n + 1)) == # for n in range(6))", "2**n", "n + 1"),
        ("all(len(A | B) # len(A) + len(B) for A in subsets(3) for B in subsets(3))", "<=", "=="),
        ("all(n / n == 1 for n in range(#, 4))", "1", "0"),
        ("sqrt(2) * sqrt(3) == sqrt(6) + #", "0", "1 / 10**30"),
        ("all(exp(n) > n + # for n in range(1, 4))", "1", "2"),
    ],
    "elimination": [
        (f"all(x == 2 and y == # {XY} if x + y == 3 if x - y == 1)", "1", "2"),
        (f"all(x[0] == x[2] {V3} if all(x[i] == x[i + 1] for i in range(#)))", "2", "1"),
        (f"all(False {XY} if x + y == 1 if x + 2 * y == 1 if x - y == #)", "2", "1"),
        (
            f"all(x == y {XY} if x == 0 or x == 1 if (x + y == 0 and x == 0) or x * # == 2)",
            "0",
            "2",
        ),
        (
            f"all(x == 0 and y == 0 for p in {{2, 3, #}} {XY} if p * x + y == 0 if x + p * y == 0)",
            "4",
            "1",
        ),
        (
            "all(v == 0 for v in reals if any(all(t * v >= 0 and t * v * # <= 0 "
            "for t in reals if 0 < t < e) for e in reals if e > 0))",
            "1",
            "0",
        ),
    ],
    "linear_programs": [
        (f"all(x + y <= # {XY} if x + 2 * y <= 4 if 3 * x + y <= 6)", "14/5", "14/5 - 1/10**12"),
        (f"all(x + y # 14/5 {XY} if x + 2 * y <= 4 if 3 * x + y <= 6)", "<=", "<"),
        (f"all(abs(x + y) <= abs(x) + # * abs(y) {XY})", "1", "0.99"),
        (f"all(top(p) >= # {P3})", "1/3", "0.34"),
        (f"all(top(p) <= # {P3})", "1", "0.99"),
        (f"all((x if x > y else y) >= (x + y) / 2 + # {XY})", "0", "0.01"),
        (f"all(x == y {XY} if x - y <= 0 if x + y <= 2 if x >= #)", "1", "0"),
        (f"all(top(p) * (1 - top(p)) <= # {P3})", "1/4", "0.249"),
        (f"all(1 / top(p) <= # {P3})", "3", "2.99"),
        (f"all(1 / (top(p) - #) > 0 {P3})", "1/4", "1/3"),
        (f"all(top(p) - p[0] <= sqrt(1 - p[0]) - # {P3})", "0", "0.01"),
        (
            "all((sum(i * p[i] for i in range(6)))**2 <= # * sum(i * i * p[i] for i in range(6)) "
            "for p in simplex(6))",
            "1",
            "0.99",
        ),
        ("all(x >= # for x in reals if -3 <= x <= 5)", "-3", "0"),
        (f"all(False {XY} if x + y >= # if x <= 0 if y <= 0)", "1/10**9", "0"),
        (
            f"all(x == 0 and y == 0 for p in reals if p > # {XY} "
            "if p * x + y == 0 if x + p * y == 0)",
            "1",
            "0",
        ),
    ],
    "definiteness": [
        (f"all(x * x + # * x * y + y * y > 0 {XY} if x != 0 or y != 0)", "1.99", "2"),
        (f"all(x * x + # * x * y + y * y >= 0 {XY})", "2", "2.001"),
        (f"all(x * y - x * x - y * y < # {XY})", "1", "0"),
        (f"all(2 * x * x + 2 * y * y - 2 * x * y >= # * (x * x + y * y) {XY})", "1", "1.01"),
        (
            f"all(x[0] * x[1] + x[1] * x[2] + x[0] * x[2] < 0 {NONZERO} if #)",
            "sum(x[i] for i in range(3)) == 0",
            "x[0] == 0",
        ),
        (
            f"all({HILBERT.format(14)} > # * x[0]**2 for x in vectors(range(14)) if x[0] != 0)",
            "0",
            "1/100",
        ),
    ],
    "semidefinite_program": [
        (f"all({HILBERT.format(3)} > # * x[2]**2 {NONZERO})", "1/181", "1/180"),
        (f"all(x * x + # * x * y + 2 * y * y > 0 {XY} if x != 0)", "2", "3"),
    ],
    "faces": [
        (
            "all(x >= 0 for q in interval(0, 1) if q # 1/2 for x in reals "
            "if all(margin(q, x) <= margin(q, z) for z in reals))",
            ">",
            ">=",
        ),
        (
            "all(x > 0 for q in interval(0, 1) if q > # for x in reals "
            "if all(kinked(q, x) <= kinked(q, z) for z in reals))",
            "2/3",
            "1/2",
        ),
        (
            f"all(sum(p[y] for y in range(3) if y < 1) <= # {P3} for x in reals if x > 0 "
            "if all(risk(p, x) <= risk(p, z) for z in reals))",
            "1/2",
            "0.49",
        ),
        (
            "all(x[0] == x[1] for w in reals if w # 1 for x in vectors(range(2)) "
            "if all(fused(w, x) <= fused(w, z) for z in vectors(range(2))))",
            ">",
            ">=",
        ),
        (
            f"all(0 <= x <= # {P3} for x in reals if all(risk(p, x) <= risk(p, z) for z in reals))",
            "2",
            "1",
        ),
    ],
}
ROWS = [(method, *row) for method, rows in CASES.items() for row in rows]


def certified(method, text):
    statement = parse_statement(text, NAMES)
    certificate = getattr(finite, method)().certify(statement)
    return check_refutation(statement, json.loads(json.dumps(certificate)))


@pytest.mark.parametrize(("method", "text", "right", "wrong"), ROWS)
def test_a_method_certifies_the_truth_and_refuses_its_neighbour(method, text, right, wrong):
    assert isinstance(certified(method, text.replace("#", right)), list)
    with pytest.raises(NotCertified):
        certified(method, text.replace("#", wrong))


@pytest.mark.parametrize("method", CASES)
def test_no_method_certifies_a_false_statement_of_another_kind(method):
    for other, text, _, wrong in ROWS:
        if other != method and "range(14)" not in text:
            with pytest.raises(NotCertified):
                certified(method, text.replace("#", wrong))


def test_by_products_are_reported():
    notes = certified("elimination", f"all(x == 2 {XY} if x + y == 3 if x - y == 1)")
    assert notes == ["the linear equations in 2 unknowns have rank 2"]
    form = f"all(2 * x * x + 2 * x * y + 2 * y * y > 0 {XY} if x != 0)"  # eigenvalues 1 and 3
    (note,) = certified("definiteness", form)
    top, bottom = note.removeprefix("the 2 × 2 Gram matrix has least eigenvalue ≥ ").split("/")
    assert 0.98 <= int(top) / int(bottom) < 1


def test_z3_is_trusted_only_for_a_remainder_that_has_no_certificate(monkeypatch):
    text = f"all(top(p) * (1 - top(p)) <= 1/4 {P3})"
    with trusted_queries() as queries:
        certified("linear_programs", text)
        certified("enumeration", "sqrt(2) * sqrt(3) == sqrt(6)")
    assert queries == []
    monkeypatch.setattr("proofs.certifying.tableau.refutation", lambda formula: None)
    with trusted_queries() as queries:
        certified("linear_programs", text)
    assert [query.count("declare-const") for query in set(queries)] == [1]


@pytest.mark.parametrize(
    ("method", "text", "reason"),
    [
        ("enumeration", "all(x * x >= 0 for x in reals)", "infinite domain"),
        ("enumeration", "1 + 1 == 3", "false at this size"),
        ("enumeration", "all(1 / n > 0 for n in range(3))", "undefined: division by zero"),
        ("enumeration", "all(len(A) >= 0 for A in subsets(40))", "cannot be expanded"),
        ("faces", f"all(x + y <= 1 {XY} if x <= 0 if y <= 0)", "no hypothesis compares"),
        (
            "faces",
            "all(x[0] == -x[1] for x in vectors(range(2)) "
            "if all(abs(x[0] + x[1]) <= abs(z[0] + z[1]) for z in vectors(range(2))))",
            "bends elsewhere",
        ),
        (
            "semidefinite_program",
            "all(sum(x[i]**2 for i in range(70)) >= 0 for x in vectors(range(70)))",
            "use definiteness",
        ),
    ],
)
def test_a_refusal_says_why(method, text, reason):
    with pytest.raises(NotCertified, match=reason):
        certified(method, text)
