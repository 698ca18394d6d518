"""A finite check as a theorem about real numbers alone, and as the text of a file."""

import re
from functools import cache, partial
from importlib.resources import files
from typing import Any

from proofs.exporting.coq.context import Context
from proofs.exporting.coq.expansion import Expansion
from proofs.exporting.coq.nodes import (
    FALSE,
    TRUE,
    Node,
    NotCovered,
    unfolded,
)
from proofs.exporting.coq.printing import comment, readable
from proofs.exporting.coq.replay import replay
from proofs.exporting.coq.scope import Scope, Script
from proofs.exporting.coq.search import refute_constant
from proofs.kernel.refutation import opposite
from proofs.language.terms import Term

_IMPORTS = """From Coq Require Import ZArith_dec Reals Lra List.
Import ListNotations.
Local Open Scope R_scope."""
_DEFINED = re.compile(r"^(?:Definition|Lemma|Fixpoint|Inductive) (\w+)|^  \| ([A-Z]\w+) \(", re.M)


def theorem_text(name: str, heading: str, statement: Term, steps: list[Any]) -> str:
    """The proof follows the steps of a saved refutation."""
    expansion = Expansion()
    try:
        formula = expansion.formula(statement)
        if formula in (TRUE, FALSE):
            raise NotCovered("no real variable is left in it: the kernel evaluates it exactly")
        titles = [title for title, _, _ in expansion.definitions.values()]
        stated = readable(formula)
        proof = _proof(Script(refute_constant, len(stated)), statement, formula, titles, steps)
        definitions = [
            f"Definition {title}{''.join(f' ({p} : R)' for p in parameters)} : "
            f"{'Prop' if definition.body.sort.kind == 'bool' else 'R'} :=\n{readable(body)}."
            for definition, (title, parameters, body) in expansion.definitions.items()
        ]
    except RecursionError:
        raise NotCovered("it is nested too deeply") from None
    theorem = f"Theorem {name} :\n{stated}.\nProof.\n{proof}\nQed."
    lemmas = _lemmas_for("\n".join([*definitions, theorem]))
    parts = [comment(heading), _IMPORTS, *lemmas, *definitions, theorem]
    return "\n\n".join([*parts, f"Print Assumptions {name}.\n"])


def _proof(
    script: Script, statement: Term, formula: Node, titles: list[str], steps: list[Any]
) -> str:
    scope, goal = Scope(script), unfolded(formula)
    scope.say(f"cbv beta delta [{' '.join([*titles, 'Rdiv'])}]")
    context = Context(scope)
    context.enter(goal, opposite(statement))
    context.finish(partial(replay, steps))
    return "\n".join(scope.script.lines)


@cache
def _library() -> list[tuple[set[str], str]]:
    """The paragraphs of lemmas.v, each with the names that it defines."""
    paragraphs = files(__package__).joinpath("lemmas.v").read_text("utf-8").strip().split("\n\n")
    return [({a or b for a, b in _DEFINED.findall(words)}, words) for words in paragraphs]


def _lemmas_for(body: str) -> list[str]:
    used, needed = set(re.findall(r"\w+", body)), []
    for names, paragraph in reversed(_library()):
        if names & used:
            needed.append(paragraph)
            used.update(re.findall(r"\w+", paragraph))
    return needed[::-1]
