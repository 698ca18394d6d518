"""Two forms of term that the evaluation by symmetry reads in another way."""

from functools import reduce

from proofs.language.sorts import SET
from proofs.language.terms import ONE, ZERO, Term, abstract, fresh, make, opened, rebuild


def about_singletons(function: Term) -> Term | None:
    """`lambda j: ...` as a function of the set {j}, if j occurs only as `j in X` or `{j}`."""
    (label, body), single = opened(function), fresh("J", SET)

    def rewritten(term: Term) -> Term:
        if label.data not in term.free:
            return term
        if term.op == "in" and term.args[0] == label and term.args[1].sort == SET:
            return make("subset", single, rewritten(term.args[1]))
        if term.op == "set" and term.args == (label,) and term.sort == SET:
            return single
        return rebuild(term, map(rewritten, term.args))

    body = rewritten(body)
    return None if label.data in body.free else abstract(single, body)


def quadratic_form(term: Term) -> tuple[Term, Term, bool] | None:
    """The family D, the matrix M and whether the comparison is strict, in one of these:

    all(sum(x[A] * M * x[B] for A in D for B in D) >= 0 for x in vectors(D))
    all(sum(...) > 0 for x in vectors(D) if any(x[A] != 0 for A in D))
    """
    space = term.args[0]
    if term.op != "all" or space.op != "functions" or space.args[1].op != "reals":
        return None
    family, (x, claim) = space.args[0], opened(term.args[1])
    a = fresh("A", x.sort.parts[0])
    nonzero = make("any", family, abstract(a, make("ne", make("apply", x, a), ZERO)))
    strictly = claim.op == "implies" and claim.args[0] == nonzero
    claim = claim.args[1] if strictly else claim
    if claim.op != ("gt" if strictly else "ge") or claim.args[1] != ZERO:
        return None
    product, indices = claim.args[0], []
    for _ in "AB":
        if product.op != "sum" or product.args[0] != family:
            return None
        index, product = opened(product.args[1])
        indices.append(index)
    factors, entries = _factors(product), [make("apply", x, index) for index in indices]
    if [f for f in factors if x.data in f.free] not in (entries, entries[::-1]):
        return None
    entry = reduce(lambda f, g: make("mul", f, g), [f for f in factors if f not in entries], ONE)
    return family, abstract(indices[0], abstract(indices[1], entry)), strictly


def _factors(term: Term) -> list[Term]:
    return [f for arg in term.args for f in _factors(arg)] if term.op == "mul" else [term]
