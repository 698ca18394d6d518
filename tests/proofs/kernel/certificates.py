"""Certificates that are built from the rules alone, with no tactic."""

import json

from proofs.certifying.writer import Writer
from proofs.kernel import rules
from proofs.kernel.verdict import digest
from proofs.language.clauses import restrict
from proofs.language.definedness import definedness
from proofs.oracle.rule import smt


def by_z3(goal, *premises):
    return smt(goal, "smt", 1_000_000, *premises)


def written(theorem, claims=None, gaps=None):
    """A derivation, as it comes back from a file."""
    writer = Writer()
    writer.theorem(theorem, "1")
    derivation = {
        "claims": {id: writer.term(term) for id, term in (claims or {}).items()},
        "gaps": {label: writer.term(term) for label, term in (gaps or {}).items()},
        "terms": writer.terms,
        "inferences": writer.inferences,
    }
    return json.loads(json.dumps(derivation))


def proof(statement, *assumed, claims=None, gaps=None):
    """z3's proof of a statement and its definedness, from some formulas."""
    premises = [rules.assume(formula) for formula in assumed]
    parts = by_z3(definedness(statement), *premises), by_z3(statement, *premises)
    return written(rules.conjoin(*parts), claims, gaps)


def size(statement, *assumed, claims=None, gaps=None, **sizes):
    goal = restrict(statement, {name: [value] for name, value in sizes.items()})
    derivation = proof(goal, *assumed, claims=claims, gaps=gaps)
    return {"sizes": sizes, "method": "proof", "proof": derivation}


def instance(clause=0, **values):
    return {"clause": clause, "values": values}


def certificate(statement, id="claim", **evidence):
    empty = {"proof": None, "sizes": [], "counterexample": None, "witness": None}
    return {"format": 1, "id": id, "statement": digest(statement), **empty, **evidence}
