"""Rules out guesses, by random points that meet the assumptions of a goal."""

from proofs.language.terms import Term
from proofs.search import samples as drawing
from proofs.search.samples import Point, value_at
from proofs.tactics.core.goal import Goal


def assumptions(goal: Goal) -> list[Term]:
    """The hypotheses in scope. A claim that is cited says nothing of the variables."""
    assumed = dict.fromkeys(fact.conclusion for fact in goal.facts if fact.rule == "assume")
    return [formula for formula in assumed if formula.free or formula.op not in ("all", "and")]


def samples(goal: Goal) -> list[Point]:
    formulas = assumptions(goal)
    if (key := ("samples", *formulas)) not in goal.cache:
        goal.cache[key] = drawing.samples(formulas)
    found: list[Point] = goal.cache[key]
    return found


def plausible(goal: Goal, formula: Term) -> bool:
    return not any(value_at(formula, point) is False for point in samples(goal))
