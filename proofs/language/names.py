"""What an author means by a name: one passed as a keyword, or one that the parser does not know."""

import difflib
from collections.abc import Collection

from proofs.language.parser import advise_with
from proofs.language.syntax import folded
from proofs.language.terms import Term, remembered

# As other libraries and papers write them, in lower case and without underscores.
_ELSEWHERE = {
    "sigmoid": "expit logistic sigma",
    "logsumexp": "lse",
    "prod": "product",
    "binomial": "choose comb binom ncr",
    "factorial": "fact",
    "kl": "kldiv kldivergence dkl relentr",
    "dot": "inner vdot",
    "len": "card size count",
    "abs": "fabs",
    "max": "maximum",
    "min": "minimum",
    "all": "forall",
    "any": "exists",
    "log2": "lg",
    "pi": "π",
    "log(1 + exp(x))": "softplus",
    "max(0, x)": "relu",
    "log(x, 10)": "log10",
    "exp(x) - 1": "expm1",
    "log(x / (1 - x))": "logit",
    "log(softmax(u)[i])": "logsoftmax",
    "sin(x) / cos(x)": "tan",
    "x % y": "mod",
    "x**y": "pow power",
    "abs(x * y) // gcd(x, y)": "lcm",
}
_OURS = {theirs: ours for ours, names in _ELSEWHERE.items() for theirs in names.split()}


def _advice(name: str, known: list[str], is_called: bool) -> str:
    for other in known:
        if folded(other) == folded(name):
            return f"did you mean {other}? They differ, as {name!a} and {other!a}"
    plain = name.lower().replace("_", "")
    near = difflib.get_close_matches(name, known, 1, 0.7)
    if is_called or name == "π":  # else a short name is most likely a variable
        alike = [other for other in known if other == plain and plain[1:]]
        near = [_OURS[plain]] if plain in _OURS else alike or near
    return f"did you mean {near[0]}?" if near else f"bind it with `for {name} in ...`"


advise_with(_advice)


def meant(keyword: str, names: Collection[str]) -> str:
    """The name that a keyword argument stands for, if it is none of them as it arrived."""
    alike = [name for name in names if folded(name) == keyword]
    return alike[0] if len(set(alike)) == 1 else keyword


@remembered
def bound_names(term: Term) -> frozenset[str]:
    """The names of the variables that a term binds, also within its definitions."""
    parts = [*term.args, term.data.value] if term.op == "call" else term.args
    return frozenset([term.hint] * (term.op == "lambda")).union(*map(bound_names, parts))
