"""Runs an outline: each step becomes inferences, or else a visible gap."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from proofs.authoring.facts import Assumed, Axiom, Citation, Hypothesis, StepFact, as_fact
from proofs.authoring.outline import Proof, Step
from proofs.kernel import axioms, rules
from proofs.kernel.derivation import Writer
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.clauses import Binding, Clause
from proofs.language.definedness import definedness
from proofs.language.errors import InputError
from proofs.language.sorts import Sort, parse_sort
from proofs.language.terms import Term, beta, instantiate, make, variable
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.core.logic import at_values, forget_witness
from proofs.tactics.decide.proving import decide

if TYPE_CHECKING:
    from proofs.authoring.claims import Claim

Context = tuple[Binding | Term, ...]  # the variables and assumptions in force, in order


@dataclass(frozen=True)
class Failure:
    """A step that was not proved. `statement` is the step in its context, as a closed formula."""

    message: str
    statement: Term


@dataclass(frozen=True)
class Attempt:
    derivation: dict[str, Any]
    failures: dict[str, Failure] = field(default_factory=dict)


def attempt(
    claim: Claim, statements: Mapping[str, Term], goal: Term | None = None, gaps: bool = True
) -> Attempt:
    """Prove what can be proved of a claim. `statements` has what it may assume of other claims.

    Unless `gaps` are allowed, the first step that fails raises its error.
    """
    if claim.outline is None:
        raise InputError(f"{claim.id} has no proof")
    statement = claim.statement if goal is None else goal
    run = _Run(statements, gaps)
    truth = run.block(claim.outline, beta(statement), ())
    steps = [step for step in claim.outline.walk() if step.kind == "defined"]
    condition = definedness(statement)
    default = Step("defined", "defined", condition, condition, "", claim.place, decide())
    step = replace(steps[0] if steps else default, formula=condition, scope=claim.definitions)
    run.writer.theorem(rules.conjoin(run.step(step, ()), truth), "end")
    claims = {id: run.writer.term(beta(statements[id])) for id in claim.uses}
    assumed = {label: run.writer.term(failure.statement) for label, failure in run.failures.items()}
    tables = {"terms": run.writer.terms, "inferences": run.writer.inferences}
    return Attempt({**tables, "claims": claims, "gaps": assumed}, run.failures)


class _Run:
    def __init__(self, statements: Mapping[str, Term], gaps: bool) -> None:
        self.statements, self.gaps = statements, gaps
        self.writer = Writer()
        self.failures: dict[str, Failure] = {}
        self.proved: dict[str, Theorem] = {}
        self.inductions: dict[str, Theorem] = {}
        self.assumed: dict[Term, Theorem] = {}
        self.base = Goal(make("true"), resolve=self.resolve)

    def assume(self, item: Binding | Term) -> Theorem:
        formula = make("in", *item) if isinstance(item, Binding) else item
        return self.assumed.setdefault(formula, rules.assume(formula))

    def block(self, proof: Proof, formula: Term, context: Context) -> Theorem:
        if formula.op == "implies":
            premise, rest = formula.args
            return rules.discharge(premise, self.block(proof, rest, (*context, premise)))
        if formula.op != "all":
            return self.steps(proof.steps, context)
        domain, body = formula.args
        var = variable(body.hint, body.data)
        context = (*context, Binding(var, domain))
        inner = beta(instantiate(body, var))
        if not proof.measure or proof.measure[0] != body.hint:
            return rules.generalise(var, domain, self.block(proof, inner, context))
        principle = rules.induction(formula, proof.measure[1])
        earlier = beta(instantiate(principle.conclusion.args[0].args[1], var)).args[0]
        self.inductions[proof.label] = self.assume(earlier)
        stepped = rules.discharge(earlier, self.block(proof, inner, (*context, earlier)))
        return rules.modus_ponens(principle, rules.generalise(var, domain, stepped))

    def steps(self, steps: Sequence[Step], context: Context) -> Theorem:
        endings: list[Callable[[Theorem], Theorem]] = []
        for step in steps:
            if step.kind == "let":
                continue
            result = self.proved[step.label] = self.step(step, context)
            if step.kind == "obtain":
                domain, body = step.formula.args
                var = variable(step.name, body.data)
                holds = beta(instantiate(body, var))
                context = (*context, Binding(var, domain), holds)
                self.proved[step.label] = self.assume(holds)
                endings.append(partial(forget_witness, result, var))
        for ending in reversed(endings):
            result = ending(result)
        return result

    def step(self, step: Step, context: Context) -> Theorem:
        if step.block:
            result = self.block(step.block, step.formula, context)
        else:
            assert step.tactic is not None
            facts = tuple(map(self.assume, context))
            goal = replace(self.base, formula=step.formula, facts=facts, scope=step.scope or {})
            try:
                result = step.tactic(goal)
                if result.conclusion != step.formula:
                    raise Stuck(goal, f"the tactic proved {result.conclusion} instead")
            except (Stuck, Rejected, InputError) as error:
                if not self.gaps:
                    raise
                result = self.gap(step, context, getattr(error, "goal", goal), str(error))
        self.writer.theorem(result, step.label)
        return result

    def gap(self, step: Step, context: Context, stuck: Goal, reason: str) -> Theorem:
        """Assume the step in its context, so that the rest of the proof is still checked."""
        statement = Clause(context, step.formula).closed()
        lines = [f"{step.place}: step {step.label} is not proved: {reason}"]
        lines.append(f"  step: {step.formula if step.kind == 'defined' else step.shown}")
        lines += [f"  stuck at: {stuck.formula}"] * (stuck.formula != step.formula)
        lines += [
            f"  fact: {formula}" for formula in dict.fromkeys(f.conclusion for f in stuck.facts)
        ]
        self.failures[step.label] = Failure("\n".join(lines), statement)
        result = rules.assume(statement)
        for item in context:
            result = rules.specialise(result, item.var) if isinstance(item, Binding) else result
            result = rules.modus_ponens(result, self.assume(item))
        return result

    def resolve(self, item: Any, goal: Goal) -> list[Theorem]:
        fact = as_fact(item)
        match fact:
            case Citation():
                found = [self.assume(beta(self.statements[fact.id]))]
            case StepFact():
                found = [self.proved[label] for label in fact.labels]
            case Hypothesis():
                found = [self.inductions[fact.label]]
            case Assumed():
                found = [automatic.prove(replace(goal, formula=fact.term, definitions=()))]
            case Axiom():
                return [_axiom(fact, goal)]
            case _:
                return []
        return [at_values(theorem, dict(fact.values), goal) for theorem in found]


def _axiom(fact: Axiom, goal: Goal) -> Theorem:
    texts, values = dict(fact.values), []
    sorts: dict[str, Sort] = {}
    for name, written in axioms.variables(fact.name):
        if written[-4:] in ("of X", "of Y"):
            values.append(goal.read(texts[name]))
            if not values[-1].sort.is_collection:
                raise InputError(f"{texts[name]} is not a domain")
            sorts[written[-1]] = values[-1].sort.parts[0]
        else:
            sort = "".join(f"({sorts[char]})" if char in sorts else char for char in written)
            values.append(goal.read(texts[name], parse_sort(sort)))
    return rules.axiom(fact.name, *values)
