"""Derivatives of elementary functions, and the mean value theorem for them."""

from proofs.kernel.algebra import exponent
from proofs.kernel.errors import Rejected
from proofs.language.parser import parse
from proofs.language.sorts import REAL
from proofs.language.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract,
    conjunction,
    make,
    opened,
)

# The derivative of an operator at u and v, whose derivatives are du and dv, and where it exists.
_CHAIN_RULE = {
    "add": ("du + dv", "True"),
    "sub": ("du - dv", "True"),
    "neg": ("-du", "True"),
    "mul": ("du * v + u * dv", "True"),
    "div": ("(du * v - u * dv) / v**2", "v != 0"),
    "pow": ("u**v * (dv * log(u) + v * du / u)", "u > 0"),
    "exp": ("exp(u) * du", "True"),
    "log": ("du / u", "u > 0"),
    "sin": ("cos(u) * du", "True"),
    "cos": ("-sin(u) * du", "True"),
    "sqrt": ("du / (2 * sqrt(u))", "u > 0"),
}
_MEAN_VALUE = """implies(a < b and all(smooth(x) for x in interval(a, b)),
                         any(a < x < b and f(b) - f(a) == df(x) * (b - a) for x in reals))"""


def derivative(term: Term, var: Term) -> tuple[Term, Term]:
    """The derivative of a term, and a condition under which it is one."""
    if term == var or var.free.isdisjoint(term.free):
        return ONE if term == var else ZERO, TRUE
    if term.op not in _CHAIN_RULE:
        raise Rejected(f"the kernel cannot differentiate {term}")
    (du, first), (dv, second) = derivative(term.args[0], var), (ZERO, TRUE)
    if term.args[1:]:
        dv, second = derivative(term.args[1], var)
    formula, condition = _CHAIN_RULE[term.op]
    if (n := exponent(term)) is not None:
        formula, condition = f"{n} * u**{n - 1} * du", "True" if n > 0 else "u != 0"
    scope = {"u": term.args[0], "v": term.args[-1], "du": du, "dv": dv}
    return parse(formula, scope), conjunction([first, second, parse(condition, scope)])


def mean_value(function: Term, left: Term, right: Term) -> Term:
    if function.op != "lambda" or function.data != REAL:
        raise Rejected(f"{function} is not a function of a real variable, written out")
    var, body = opened(function)
    slope, smooth = derivative(make("add", body, ZERO), var)
    scope = {"f": function, "df": abstract(var, slope), "smooth": abstract(var, smooth)}
    return parse(_MEAN_VALUE, {**scope, "a": left, "b": right})
