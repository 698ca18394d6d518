"""Derived axioms on factorials, binomial coefficients, powers, exp and angles."""

from collections.abc import Callable

from proofs.authoring.facts import Fact
from proofs.authoring.outline import Proof
from proofs.deriving.theorems import derived, directly
from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.terms import abstract, instantiate
from proofs.tactics.core.automatic import auto, prove
from proofs.tactics.core.goal import Goal, Tactic


@derived("n: int", "implies(n >= 0, factorial(n) >= n if n > 1 else factorial(n) == 1)")
def factorial_positive(p: Proof) -> None:
    zero = p.have("factorial(0) == 1", auto())
    with p.prove("all(factorial(m) >= m and factorial(m) >= 1 for m in naturals)") as q:
        q.conclude(auto(q.induction("m").at(m="m - 1"), zero, q.axiom("factorial_step", n="m")))
    p.conclude(auto(q.at(m="n"), zero, p.have("factorial(1) == 1", auto())))


@derived(
    "n: int, k: int", "implies(n >= 0, k * binomial(n, k) == (n - k + 1) * binomial(n, k - 1))"
)
def binomial_step(p: Proof) -> None:
    with p.case("1 <= k <= n") as q:
        q.let("u", "factorial(k - 1) * factorial(n - k)")
        steps = [q.axiom("factorial_step", n=n) for n in ("k", "n - k + 1")]
        left = q.have(
            "k * binomial(n, k) * u == factorial(n)",
            auto(q.axiom("binomial_factorials", n="n", k="k"), steps[0]),
        )
        right = q.have(
            "(n - k + 1) * binomial(n, k - 1) * u == factorial(n)",
            auto(q.axiom("binomial_factorials", n="n", k="k - 1"), steps[1]),
        )
        q.conclude(auto(left, right, q.have("factorial(n) > 0", auto())))
    p.conclude(auto())


@derived("n: int, k: int", "implies(n >= 1, (n - k) * binomial(n, k) == n * binomial(n - 1, k))")
def binomial_row(p: Proof) -> None:
    with p.case("0 <= k < n") as q:
        q.let("u", "factorial(k) * factorial(n - 1 - k)")
        steps = [q.axiom("factorial_step", n=n) for n in ("n - k", "n")]
        left = q.have(
            "(n - k) * binomial(n, k) * u == factorial(n)",
            auto(q.axiom("binomial_factorials", n="n", k="k"), steps[0]),
        )
        right = q.have(
            "n * binomial(n - 1, k) * u == factorial(n)",
            auto(q.axiom("binomial_factorials", n="n - 1", k="k"), steps[1]),
        )
        q.conclude(auto(left, right, q.have("factorial(n) > 0", auto())))
    p.conclude(auto())


@derived(
    "n: int, k: int",
    "implies(n >= 1, binomial(n, k) == binomial(n - 1, k) + binomial(n - 1, k - 1))",
)
def pascal(p: Proof) -> None:
    rows = [p.axiom("binomial_row", n="n", k=k) for k in ("k", "k - 1")]
    scaled = p.have(
        "n * binomial(n, k) == n * (binomial(n - 1, k) + binomial(n - 1, k - 1))",
        auto(*rows, p.axiom("binomial_step", n="n", k="k")),
    )
    p.conclude(auto(scaled))


def _by_rewriting(goal: Goal) -> Theorem:
    """With the case's equation, as a power with a number for its exponent is plain arithmetic."""
    case = next(fact for fact in goal.facts if fact.conclusion.op == "eq")
    context = abstract(case.conclusion.args[0], goal.formula)
    there = goal.to(instantiate(context, case.conclusion.args[1]))
    return rules.rewrite(case, context, prove(there))


def _raised(p: Proof, x: str) -> Proof:
    """`power_step` leaves out the step from the exponent -1 to 0."""
    step = f"({x})**(k + 1) == ({x}) * ({x})**k"
    with p.prove(f"all({step} for k in integers if k >= 0 or {x} != 0)") as q:
        with q.case("k == -1") as inverse:
            inverse.conclude(Tactic("rewriting", _by_rewriting))
        q.conclude(directly(q.axiom("power_step", x=x, n="k + 1")))
    return q


def _stepwise(
    p: Proof, law: str, given: str, steps: Callable[[str], list[Fact]], base: str
) -> Proof:
    """A law of the exponent {0}, by induction away from 0. `steps` lead from k to k + 1."""
    with p.prove(f"all({law.format('j')} for j in integers if {given})") as q:
        earlier = q.induction("j", "abs(j)")
        with q.case("j > 0") as up:
            known = up.have(law.format("(j - 1)"), directly(earlier.at(j="j - 1")))
            up.conclude(directly(known, *steps("j - 1")))
        with q.case("j < 0") as down:
            known = down.have(law.format("(j + 1)"), directly(earlier.at(j="j + 1")))
            scaled = " == ".join(f"{base} * {side}" for side in law.format("j").split(" == "))
            down.conclude(directly(down.have(scaled, directly(known, *steps("j")))))
        with q.case("j == 0") as zero:
            zero.conclude(Tactic("rewriting", _by_rewriting))
        q.conclude(directly())
    return q


@derived(
    "x: real, m: int, n: int", "implies(x != 0 or m >= 0 and n >= 0, x**(m + n) == x**m * x**n)"
)
def power_sum(p: Proof) -> None:
    raised = _raised(p, "x")
    law = _stepwise(
        p,
        "x**(m + {0}) == x**m * x**{0}",
        "x != 0 or m >= 0 and j >= 0",
        lambda k: [raised.at(k=k), raised.at(k=f"m + {k}")],
        "x",
    )
    p.conclude(directly(law.at(j="n")))


@derived("x: real, y: real, n: int", "implies(n >= 0 or x * y != 0, (x * y)**n == x**n * y**n)")
def power_product(p: Proof) -> None:
    raised = [_raised(p, x) for x in ("x", "y", "x * y")]
    law = _stepwise(
        p,
        "(x * y)**{0} == x**{0} * y**{0}",
        "j >= 0 or x * y != 0",
        lambda k: [each.at(k=k) for each in raised],
        "x * y",
    )
    p.conclude(directly(law.at(j="n")))


@derived("x: real, y: real", "(x < y) == (exp(x) < exp(y))")
def exp_increasing(p: Proof) -> None:
    def rising(low: str, high: str) -> object:
        split = p.axiom("exp_sum", x=low, y=f"{high} - {low}")
        return p.have(f"implies({low} < {high}, exp({low}) < exp({high}))", auto(split))

    p.conclude(auto(rising("x", "y"), rising("y", "x")))


@derived("x: real", "sin(-x) == -sin(x) and cos(-x) == cos(x)")
def reflection(p: Proof) -> None:
    def sums(x: str, y: str) -> list[Fact]:
        names = "sine_sum", "cosine_sum"
        return [*(p.axiom(name, x=x, y=y) for name in names), p.axiom("pythagoras", x=x)]

    zero = p.have("sin(0) == 0 and cos(0) == 1", directly(*sums("0", "0")))
    p.conclude(directly(zero, *sums("x", "-x")))
