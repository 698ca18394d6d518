"""Figures for the reports on the ordinal regression paper."""

from fractions import Fraction

from lemmas.classic.margin_optima import FIVE, GAMMA
from lemmas.classic.margins import MARGINS
from lemmas.ordinal.absolute_error import absolute_bayes
from lemmas.ordinal.excess_examples import at_excess_examples
from proofs import Plot, Series, analyze, evaluate

_HEIGHT = 3**0.5 / 2
# As plain text, which the cache can see into.
_TRANSFORMS = {loss.slug.replace("-", " "): GAMMA[loss] for loss in FIVE}


@at_excess_examples.figure
def transforms(seed: int) -> Plot:
    names: dict[str, list[str]] = {}
    for name, form in _TRANSFORMS.items():  # losses with one transform share a curve
        names.setdefault(form, []).append(name)
    grid = [Fraction(step, 100) for step in range(101)]
    return Plot(
        "The γ-transforms",
        [
            Series(
                ", ".join(shared),
                [(t, evaluate(form.format(t=f"({t})"), MARGINS)) for t in grid],
            )
            for form, shared in names.items()
        ],
        x="t",
        y="γ(t)",
        caption="The closed forms of this claim. A higher curve gives a stronger bound.",
    )


@absolute_bayes.figure
def cells(seed: int) -> Plot:
    regions = [
        Series(f"predict {report}", [(p[1] + p[2] / 2, p[2] * _HEIGHT) for p in corners], "area")
        for report, corners in (analyze("absolute", 3).cells or {}).items()
    ]
    return Plot(
        "The cells of the absolute error on three labels",
        regions,
        caption="Each point of the triangle is a distribution, and each cell has one Bayes label.",
        labels={"p₁ = 1": (0, -0.06), "p₂ = 1": (1, -0.06), "p₃ = 1": (0.5, _HEIGHT + 0.05)},
    )
