"""Results that use every part of a report."""

AWKWARD = (
    "_ % & # $ ^^5c ~ { } \\input{x} <script>alert(1)</script> \"' [1] -- ?` << {{ 7*7 }} "
    "Möbius ≤ α x² 数学 Привет שלום 🙂 \x00\x1b\u202e\ud800\n\nend"
)


def step(label, **more):
    return {
        "label": label,
        "kind": "have",
        "name": "",
        "statement": "x <= x + 1",
        "latex": [r"x \le x + 1"],
        "why": "",
        "method": "linear arithmetic",
        "steps": [],
        "claims": [],
        "status": "proved",
        "z3": 0,
        "message": "",
        "counterexample": None,
    } | more


def claim(id, verdict, **more):
    return {
        "id": id,
        "kind": "lemma",
        "title": f"Title of {id}",
        "source": "Lemma 1",
        "paper": 0,
        "statement": "all(x <= x + 1 for x in reals)",
        "latex": [r"\forall x \in \mathbb{R}\,\colon", r"\quad x \le x + 1"],
        "verdict": verdict,
        "expected": verdict,
        "search": {"seed": 7, "budget": "quick", "instances": 1200, "met_hypotheses": 345},
        "seconds": 0.5,
        **dict.fromkeys(("says", "differs", "reason", "hash", "certificate_hash"), ""),
        **{key: [] for key in ("assuming", "uses", "cites", "proof", "checks")},
        **dict.fromkeys(("steps", "gaps", "z3"), 0),
        **dict.fromkeys(("witness", "counterexample", "failure")),
        "definitions": {},
        "sizes": {},
    } | more


def definition(name, **more):
    blank = {"signature": "", "body": "", "meaning": "", "latex": [], "definitions": {}}
    return {"name": name} | blank | more


def results(*claims, **more):
    return {
        "format": 1,
        "complete": True,
        "depth": "quick",
        "seed": 7,
        "versions": {"proofs": "0.1.0", "z3-solver": "5.5"},
        "papers": [{"authors": "The authors", "title": "The paper", "reference": "2026"}],
        "definitions": {},
        "claims": list(claims),
    } | more


def long():
    """Too many claims to show unfolded: two results, joined by a chain of helpers."""
    chain = [
        claim(f"p.link{n}", "proved", helper=True, source="", uses=[used], proof=[step("1")])
        for n, used in enumerate(["p.first", *(f"p.link{n}" for n in range(11))])
    ]
    chain[5] |= {"says": "A needle.", "definitions": {"h": "h"}, "witness": {"x": "1" * 300}}
    proof = [step("1", claims=["p.link11", "fact"])]
    return results(
        claim("fact", "cited", paper=None, source="Euclid, Elements, Book 1"),
        claim("p.first", "proved", helper=False, position=0, proof=[step("1")]),
        *chain,
        claim("p.last", "proved", helper=False, position=1, source="Theorem 2", proof=proof)
        | {"uses": ["p.link11", "fact"], "cites": ["fact"]}
        | {"statement": "g(0) == 0", "definitions": {"g": "g", "h": "h"}},
        definitions={name: definition(name, latex=[f"{name}(t) := t"]) for name in "gh"},
    )


def full(text="Some text"):
    """One claim of each verdict, with `text` wherever a user's words can stand."""
    instance = {"n": "1", text: {"set()": "1/4", text: {"1": text}}}
    proof = [
        step("1", kind="let", name=text, why=text),
        step("2", kind="prove", method=""),
        step("2.1", z3=3, claims=["axiom"]),
        step("2.2", kind="obtain", name=text, steps=["2.1"]),
        step("3", kind="conclude", steps=["2"]),
        step("defined", kind="defined"),
    ]
    gap = step(text, status="gap", method=text, message=f"{text}\n  {text}", latex=[text + "$"])
    gap |= {"statement": text, "counterexample": instance, "steps": [text], "claims": [text]}
    sides = [
        {"statement": "n", "latex": r"\sum_{i = 1}^{n} i", "value": "6/35"},
        {"statement": text, "latex": "$", "value": text},
    ]
    check = {"method": "exact rank", "sizes": {"s": [1, 2, 3, 5]}, "notes": [text], "z3": 2}
    words = dict.fromkeys(("title", "source", "says", "differs", "kind", "target"), text)
    cited = {"assuming": ["axiom"], "cites": ["axiom"], "uses": ["axiom"]}
    lines = [[str(x), f"{x}/7"] for x in range(5)]
    series = [{"name": text, "style": s, "points": lines} for s in ("line", "points", "area")]
    figure = dict.fromkeys(("title", "caption", "x", "y"), text) | {"series": series}
    figures = [figure, figure | {"log_y": True, "simulation": True, "labels": {text: ["1", "2"]}}]
    return results(
        claim("axiom", "cited", paper=None, **words),
        claim("a.proved", "proved", proof=proof, z3=3, definitions={"g": "g"}, **cited),
        claim("a.certified", "certified", sizes=check["sizes"], checks=[check], witness=instance),
        claim("a.drawn", "proved", figures=figures, beyond=True, uses=["a.proved", text]),
        claim("a.tested", "tested", expected="proved", reason=text, proof=[gap], gaps=1),
        claim(
            "a_refuted",
            "refuted",
            corrected_by="a.proved",
            counterexample=instance,
            failure={"kind": "false", "reason": text, "sides": sides},
        ),
        claim("a.undecided", "undecided", reason=text, **words),
        depth=text,
        versions={text: text, "z3-solver": "5.5"},
        papers=[dict.fromkeys(("authors", "title", "reference"), text)],
        definitions={
            "c": definition(text, signature=text, body=text, meaning=text, latex=["$"]),
            "g": definition(
                "g",
                signature="g(t: real)",
                meaning="The halving map.",
                latex=[r"g(t) := \frac{t}{2}"],
                definitions={text: "c"},
            ),
        },
    )
