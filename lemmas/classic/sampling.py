"""Random permutations and signs: how many there are, and Hoeffding's inequality for them.

Every sample space is finite and uniform, so a probability is a count over the size of the space.
"""

from proofs import Cited, Definitions, Lemma, Proof, auto, termwise

SAMPLING = Definitions()
define = SAMPLING.define

permutations = define(
    "permutations(n: int)",
    """{pi for pi in tuples(labels(n), labels(n))
        if all(pi[i] != pi[j] for i in labels(n) for j in labels(n) if i != j)}""",
    "The orders of 1..n. The place of i in the order π is π[i].",
)
onwards = define(
    "onwards(n: int, pi: int -> real, j: int)",
    "{i for i in labels(n) if pi[j] <= pi[i]}",
    "The element j and those that follow it in the order π.",
)
signs = define("signs(n: int)", "tuples(range(n + 1), {-1, 1})", "The ways to give 0..n a sign.")
draws = define(
    "draws(n: int, M: int)",
    "tuples(labels(M), permutations(n))",
    "The outcomes of M independent draws of an order.",
)
sign_draws = define(
    "sign_draws(n: int, M: int)",
    "tuples(labels(M), signs(n))",
    "The outcomes of M independent draws of signs.",
)

_SIGNS = ("1", "-1")
_COUNTING = "Stanley, Enumerative Combinatorics, volume 1, 2nd edition, Chapter 1"
_HOEFFDING = (
    "Hoeffding, Probability inequalities for sums of bounded random variables, 1963, Theorem 2"
)

permutation_count = Cited(
    "classic.permutations.count",
    title="The number of permutations",
    source=_COUNTING,
    definitions=SAMPLING,
    says="There are n! orders of n elements.",
    statement="all(len(permutations(n)) == factorial(n) for n in naturals)",
)

split_count = Cited(
    "classic.permutations.split",
    title="The permutations that split at a given element",
    source=_COUNTING,
    definitions=SAMPLING,
    says="If a given elements must follow j and the other b must precede it, there are a!·b! "
    "orders.",
    statement="""all(
        sum(1 for pi in permutations(n) if U == onwards(n, pi, j))
        == factorial(len(U) - 1) * factorial(n - len(U))
        for n in naturals for U in subsets(n) for j in U)""",
)

tuple_count = Cited(
    "classic.tuples.count",
    title="The product rule",
    source=_COUNTING,
    definitions=SAMPLING,
    says="There are cᴹ sequences of M choices among c things: here signs, orders or rows of signs.",
    statement="""all(
        len(signs(n)) == 2**(n + 1) and len(draws(n, M)) == len(permutations(n))**M
        and len(sign_draws(n, M)) == len(signs(n))**M
        for n in naturals for M in naturals)""",
)

pair_count = Cited(
    "classic.tuples.two-entries",
    title="The product rule, with two entries fixed",
    source=_COUNTING,
    definitions=SAMPLING,
    says="A quarter of all rows of signs have given signs at two different places.",
    statement="""all(
        4 * sum(1 for x in signs(n) if x[i] == a and x[j] == b) == len(signs(n))
        for n in naturals for i in range(n + 1) for j in range(n + 1) if i != j
        for a in {-1, 1} for b in {-1, 1})""",
)

hoeffding = Cited(
    "classic.hoeffding",
    title="Hoeffding's inequality",
    source=_HOEFFDING,
    definitions=SAMPLING,
    says="The mean of M independent copies of a variable in [a, b] is further than t from its "
    "expectation with probability at most 2·exp(−2Mt²/(b − a)²).",
    differs="The two tails are added. The variable is any function of a uniformly random "
    "permutation.",
    statement="""all(
        sum(1 for pi in draws(n, M) if abs(sum(f(pi[r]) for r in labels(M)) / M - mu) > t)
        <= 2 * exp(-2 * M * t**2 / (b - a)**2) * len(draws(n, M))
        for n in naturals for M in naturals if M >= 1 for a in reals for b in reals if a < b
        for f in vectors(permutations(n)) if all(a <= f(x) <= b for x in permutations(n))
        for mu in reals if sum(f(x) for x in permutations(n)) == mu * len(permutations(n))
        for t in reals if t > 0)""",
)

signed_hoeffding = Cited(
    "classic.hoeffding.pairs",
    title="Hoeffding's inequality, on a product space",
    source=_HOEFFDING,
    definitions=SAMPLING,
    says=hoeffding.says,
    differs="The two tails are added. The variable is any function of a uniformly random "
    "permutation and of independent, uniformly random signs.",
    statement="""all(
        sum(1 for pi in draws(n, M) for xi in sign_draws(n, M)
            if abs(sum(f(pi[r], xi[r]) for r in labels(M)) / M - mu) > t)
        <= 2 * exp(-2 * M * t**2 / (b - a)**2) * len(draws(n, M)) * len(sign_draws(n, M))
        for n in naturals for M in naturals if M >= 1 for a in reals for b in reals if a < b
        for f in functions(permutations(n), vectors(signs(n)))
        if all(a <= f(x, y) <= b for x in permutations(n) for y in signs(n))
        for mu in reals
        if sum(f(x, y) for x in permutations(n) for y in signs(n))
           == mu * len(permutations(n)) * len(signs(n))
        for t in reals if t > 0)""",
)

inhabited = Lemma(
    "classic.sample-spaces",
    title="The sample spaces are not empty",
    source=_COUNTING,
    definitions=SAMPLING,
    statement="""all(
        len(permutations(n)) > 0 and len(signs(n)) > 0
        and all(len(draws(n, M)) > 0 and len(sign_draws(n, M)) > 0 for M in naturals)
        for n in naturals)""",
)


@inhabited.proof
def _(p: Proof) -> None:
    single = p.have(
        "len(permutations(n)) > 0 and len(signs(n)) > 0",
        by=auto(permutation_count, tuple_count.at(M="0")),
    )
    p.conclude(by=auto(single, tuple_count))


sign_values = Lemma(
    "classic.signs",
    title="A sign is 1 or −1",
    source=_COUNTING,
    definitions=SAMPLING,
    statement="""all(
        x[i] == 1 or x[i] == -1 for n in naturals for x in signs(n) for i in range(n + 1))""",
)


@sign_values.proof
def _(p: Proof) -> None:
    p.conclude(by=auto(signs))


orthogonal_signs = Lemma(
    "classic.signs.orthogonal",
    title="Independent signs are uncorrelated",
    source=_COUNTING,
    definitions=SAMPLING,
    says="The product of two random signs has mean 1 if they are the same sign, and 0 otherwise.",
    statement="""all(
        sum(x[i] * x[j] for x in signs(n)) == (len(signs(n)) if i == j else 0)
        for n in naturals for i in range(n + 1) for j in range(n + 1))""",
)


@orthogonal_signs.proof
def _(p: Proof) -> None:
    values = auto(sign_values, sign_values.at(i="j"))
    with p.case("i == j") as same:
        same.have(
            "sum(x[i] * x[j] for x in signs(n)) == sum(1 for x in signs(n))",
            by=termwise(then=values),
        )
    with p.case("i != j") as apart:
        apart.let("N(a: int, b: int)", "sum(1 for x in signs(n) if x[i] == a and x[j] == b)")
        split = apart.have(
            "sum(x[i] * x[j] for x in signs(n)) == N(1, 1) + N(-1, -1) - N(1, -1) - N(-1, 1)",
            by=termwise(then=values),
        )
        counts = [pair_count.at(a=a, b=b) for a in _SIGNS for b in _SIGNS]
        apart.conclude(by=auto(split, *counts))
