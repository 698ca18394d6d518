"""Instances of a general fact of pure arithmetic. z3 finds where it fails, and a term for that."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from proofs.certifying.errors import NotCertified
from proofs.certifying.linear import as_term
from proofs.certifying.model import Model
from proofs.certifying.substitution import breaking, holds
from proofs.kernel.algebra import exponent
from proofs.language import symbolic as sym
from proofs.language.errors import InputError, Undefined, Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.sorts import INT
from proofs.language.terms import ONE, Term, make, rebuild, variable

_PURE = {"all", "any", "lambda", "bound", "number", "reals", "integers", "naturals", "interval"}
_PURE |= {"and", "or", "not", "implies", "ite", "true", "false", "eq", "ne", "lt", "le", "gt", "ge"}
_PURE |= {"add", "sub", "neg", "mul", "div", "abs", "larger", "smaller", "floor", "ceil", "in"}


@lru_cache(maxsize=1 << 10)
def _universal(quantified: Term) -> tuple[sym.Quantified, dict[sym.Atom, Term]] | None:
    """What is said to hold for all values, with the terms that its free unknowns stand for."""
    names: dict[Term, sym.Atom] = {}

    def pure(term: Term) -> Term:
        if term.op in _PURE or exponent(term) is not None:
            return rebuild(term, map(pure, term.args))
        if term.loose or not term.sort.is_number:
            raise Unknown("it is not pure arithmetic")
        name = sym.unknown(f"t{len(names)}", "integer" if term.sort == INT else "real")
        return variable(str(names.setdefault(term, name)), term.sort)

    with suppress(Unknown, Undefined, InputError):
        formula = pure(quantified)
        values = {str(atom): sym.lift(atom) for atom in names.values()}
        fact = Evaluator(decide=None).symbolic(formula, values)[0]
        fact = fact if quantified.op == "all" else sym.negate(fact)
        if isinstance(fact, sym.Quantified) and fact.is_all:
            return fact, {atom: term for term, atom in names.items()}
    return None


def is_pure(quantified: Term) -> bool:
    return _universal(quantified) is not None


def projected(quantified: Term, model: Model) -> Term | None:
    """A value at which the fact fails in the model, and in a region around it."""
    if (found := _universal(quantified)) is None:
        return None
    fact, terms = found
    point = {atom: model.value(term) or 0 for atom, term in terms.items()}

    def written(value: Any) -> Term:
        leaves: dict[Any, Term] = {}
        for atom in sorted(value.atoms) if isinstance(value, sym.Poly) else ():
            if atom.kind in ("inv", "floor"):
                leaves[atom] = make(
                    *("div", ONE) if atom.kind == "inv" else ["floor"], written(*atom.args)
                )
            else:
                leaves[atom] = terms[atom]
        return as_term(value, leaves)

    with suppress(Unknown, NotCertified, KeyError):
        if not holds(fact, point):
            return written(breaking(fact, point)[0][0])
    return None
