"""Looks for a tactic, and for the facts, that prove a step of a live goal."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from proofs.authoring.attempt import Context
from proofs.authoring.facts import Citation, Fact, StepFact, as_fact
from proofs.authoring.nearby import nearby
from proofs.authoring.outline import Proof
from proofs.authoring.writing import Writer, key
from proofs.console.findings import counterexample
from proofs.console.terminal import Line, as_text
from proofs.interactive.stepping import LiveRun, refutation
from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.clauses import Clause
from proofs.language.errors import InputError
from proofs.language.sorts import REAL
from proofs.language.terms import Definition, Term, definitions_in, subterms
from proofs.search.budget import BRIEF, FURTHER
from proofs.tactics.algebra.identities import identity
from proofs.tactics.algebra.multipliers import linear
from proofs.tactics.algebra.squares import sum_of_squares
from proofs.tactics.algebra.venn import venn
from proofs.tactics.analysis.derivatives import derivative
from proofs.tactics.analysis.tangents import tangent_lines
from proofs.tactics.core.application import applying
from proofs.tactics.core.automatic import auto
from proofs.tactics.core.goal import Call, Goal, Stuck, Tactic
from proofs.tactics.core.logic import at_values
from proofs.tactics.decide.limits import SECOND, within
from proofs.tactics.decide.proving import decide
from proofs.tactics.sums.comparison import termwise
from proofs.tactics.sums.existence import extremum
from proofs.tactics.sums.recurrences import zeilberger
from proofs.tactics.sums.subsets import count_by_size
from proofs.tactics.sums.telescoping import telescope

Maker = Callable[..., Tactic]  # from facts
Given = Fact | Definition
_NEARBY = 6  # facts of the library
_ANALYTIC = {"exp", "log", "sqrt", "pow"}


def suited(formula: Term) -> Iterator[Maker]:
    """The tactics that may prove a formula, the plainest first."""
    ops = {part.op for part in subterms(formula)}
    yield auto
    if "sum" in ops:
        yield termwise
        if {"eq", "range"} <= ops:
            yield telescope
            yield zeilberger
        yield from [count_by_size] * ("subsets" in ops)
    yield from [extremum] * bool(ops & {"max", "min"})
    yield from [venn] * ("len" in ops)
    yield from [identity] * ("eq" in ops)
    yield linear
    if ops & _ANALYTIC:
        yield tangent_lines
        reals = sorted(name for name, sort in formula.free if sort == REAL)
        yield from (partial(derivative, name) for name in reals[:3] if "sum" not in ops)
    yield from [sum_of_squares] * bool(ops & {"mul", "pow", "div"} and not ops & {"exp", "log"})


@dataclass(frozen=True, eq=False)
class Promised(Fact):
    """A formula that is no step yet. The finder assumes it, to see whether it is wanted."""

    term: Term


class Finder:
    """Tries tactics on one goal, each in a fork and within a budget."""

    def __init__(self, run: LiveRun, block: Proof, formula: Term) -> None:
        self.run, self.formula = run, formula
        self.context: Context = run.contexts[block.label]
        self.goal = replace(run.goal(formula, block.scope, self.context), resolve=self._resolve)

    def _resolve(self, fact: Any, goal: Goal) -> list[Theorem]:
        if isinstance(fact, Promised):
            return [at_values(rules.assume(fact.term), dict(fact.values), goal)]
        return self.run.resolve(fact, goal)

    def works(self, tactic: Tactic, work: float = SECOND) -> bool:
        for fact in tactic.references:
            self.run.cite(as_fact(fact))
        with suppress(Stuck, Rejected, InputError):
            return within(work, self.goal, tactic).conclusion == self.formula
        return False

    def first(
        self, makers: Sequence[Maker], facts: Sequence[Given], work: float = SECOND
    ) -> Tactic | None:
        """The first tactic that works, with no more of the facts than it needs."""
        for make in makers:
            if self.works(make(*facts), work):
                return make(*self.needed(make, list(facts), work))
        return None

    def needed(self, make: Maker, facts: list[Given], work: float) -> list[Given]:
        if len(facts) > 1 and self.works(make(), work):
            return []
        for fact in list(facts):
            rest = [other for other in facts if other is not fact]
            facts = rest if self.works(make(*rest), work) else facts
        return facts


def found_tactic(run: LiveRun, block: Proof, formula: Term) -> Tactic | None:
    finder, makers = Finder(run, block, formula), list(suited(formula))
    steps = [step for step in block.in_scope if step.kind != "let"]
    known: list[Given] = [block.step(step.label) for step in steps]
    known += [block.hypothesis(each.measure[0]) for each in block.nesting if each.measure]
    around = [item for item in finder.context if isinstance(item, Term)]
    called = {found: None for term in (formula, *around) for found in definitions_in(term)}
    unfolded = [*known, *called]
    choices = [known, unfolded] if called else [known]
    for facts in choices:
        if tactic := finder.first(makers, facts):
            return tactic
    plain = [make for make in makers if make in (auto, termwise, tangent_lines)]
    for claim in nearby(Clause(finder.context, formula).closed(), _NEARBY):
        cited = Citation(claim.id)
        with_it = [partial(make, cited) for make in (applying, *plain)]
        if tactic := finder.first(with_it, known, SECOND / 2):
            return tactic
    return finder.first([decide], choices[-1], 16 * SECOND)


def suggest(run: LiveRun, block: Proof, formula: Term, statement: str | None) -> str:
    """The call, in the variables of whoever asks. `statement` is None for the goal itself."""
    closed = Clause(run.contexts[block.label], formula).closed()
    is_whole = statement is None and not block.label  # then it must be defined too
    undefined = is_whole and refutation(run.claim.statement, BRIEF, undefined=True)
    if found := undefined or refutation(closed, FURTHER):
        lines = counterexample(found["values"], found["failure"], 2)
        return as_text([Line("No call proves it, as it is false."), *lines])
    if (tactic := found_tactic(run, block, formula)) is None:
        near = ", ".join(claim.id for claim in nearby(closed, _NEARBY))
        advice = "No tactic proves it, alone or with a fact of the library. Try a smaller step."
        return "\n".join([advice, *[f"The nearest facts: {near}"] * bool(near)])
    variables = _callers_variables()
    writer = _writer(block, variables)
    texts = () if statement is None else (statement,)
    call = Call(f"{writer.proof}.{'have' if texts else 'conclude'}", texts, {"by": tactic})
    line = writer.call(call)
    missing = sorted(name for name in writer.imports if not callable(variables.get(name)))
    return "\n".join([*[f"from proofs import {', '.join(missing)}"] * bool(missing), line])


def _callers_variables() -> dict[str, Any]:
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "proofs":
        frame = frame.f_back
    found = {**frame.f_globals, **frame.f_locals} if frame else {}
    return {name: value for name, value in found.items() if not name.startswith("_")}


def _writer(block: Proof, variables: Mapping[str, Any]) -> Writer:
    """It calls each thing as the author does, where a variable holds it."""
    proofs = {id(value): name for name, value in variables.items() if isinstance(value, Proof)}
    root = proofs.get(id(block.nesting[0]), "p")
    writer = Writer(proofs.get(id(block), f"{root}.current" if block.label else root))
    serials = {step.serial for step in block.in_scope}
    for name, value in variables.items():
        fact = value.at() if isinstance(value, Proof) and value.label else value
        if isinstance(fact, StepFact) and fact.serial in serials and not fact.values:
            writer.names.setdefault(key(StepFact(fact.labels[-1:])), name)
        elif isinstance(fact, Definition):
            writer.names[fact] = name
    return writer
