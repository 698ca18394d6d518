"""Upper limits of sequences."""

from proofs import Definitions, Lemma, Proof, applying, auto, example

SEQUENCES = Definitions()
limsup_at_most = SEQUENCES.define(
    "limsup_at_most(r: int -> real, c: real)",
    """all(any(all(r(n) <= c + epsilon for n in naturals if n >= N) for N in naturals)
           for epsilon in reals if epsilon > 0)""",
    "The upper limit of the sequence r is at most c. A regret tends to 0 when this holds at c = 0.",
)


shifted = Lemma(
    "classic.limsup.shifted",
    title="A sequence below a constant plus a vanishing sequence",
    source="Elementary",
    definitions=SEQUENCES,
    statement="""all(
        limsup_at_most(r, c)
        for e in vectors(naturals) if limsup_at_most(e, 0) for c in reals
        for r in vectors(naturals) if all(r(n) <= c + e(n) for n in naturals))""",
)


@shifted.proof
def _(p: Proof) -> None:
    with p.prove(
        """all(any(all(r(n) <= c + epsilon for n in naturals if n >= N) for N in naturals)
               for epsilon in reals if epsilon > 0)"""
    ) as each:
        late = each.obtain(
            "any(all(e(n) <= 0 + epsilon for n in naturals if n >= K) for K in naturals)",
            by=applying(p.given("limsup_at_most(e, 0)").at(epsilon="epsilon")),
        )
        each.conclude(by=example("K", late))
    p.conclude(by=auto(each, limsup_at_most))


squeezed = Lemma(
    "classic.limsup.squeezed",
    title="A sequence below the root of a vanishing sequence",
    source="Elementary",
    definitions=SEQUENCES,
    says="If l·r ≤ l·k·a + e/(2a) for every a > 0, and e vanishes, then so does r.",
    statement="""all(
        limsup_at_most(r, 0)
        for e in vectors(naturals) if limsup_at_most(e, 0)
        for l in reals if l > 0 for k in reals if k > 0 for r in vectors(naturals)
        if all(l * r(n) <= l * k * a + e(n) / (2 * a)
               for n in naturals for a in reals if a > 0))""",
)


@squeezed.proof
def _(p: Proof) -> None:
    bound = p.given(
        "all(l * r(n) <= l * k * a + e(n) / (2 * a) for n in naturals for a in reals if a > 0)"
    )
    with p.prove(
        """all(any(all(r(n) <= 0 + epsilon for n in naturals if n >= N) for N in naturals)
               for epsilon in reals if epsilon > 0)"""
    ) as each:
        each.obtain(
            "any(b > 0 and 2 * k * b == epsilon for b in reals)", by=example("epsilon / (2 * k)")
        )
        late = each.obtain(
            "any(all(e(n) <= 0 + epsilon * l * b for n in naturals if n >= K) for K in naturals)",
            by=applying(p.given("limsup_at_most(e, 0)").at(epsilon="epsilon * l * b")),
        )
        with each.prove("all(r(n) <= 0 + epsilon for n in naturals if n >= K)") as tail:
            tail.conclude(by=auto(late, bound.at(a="b")))
        each.conclude(by=example("K", tail))
    p.conclude(by=auto(each, limsup_at_most))
