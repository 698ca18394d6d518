"""The all-threshold and immediate-threshold surrogates, and what their consistency means."""

from lemmas.ordinal.notation import NOTATION
from proofs import Definitions

SURROGATES = Definitions(NOTATION)
define = SURROGATES.define

AT = define(
    "AT(k: int, phi: real -> real, y: int, alpha: int -> real)",
    "sum(phi(-alpha[i]) for i in range(1, y)) + sum(phi(alpha[i]) for i in range(y, k))",
    "The all-threshold surrogate.",
)
AT_risk = define(
    "AT_risk(k: int, phi: real -> real, p: int -> real, alpha: int -> real)",
    "sum(p[y] * AT(k, phi, y, alpha) for y in labels(k))",
    "The conditional risk of the all-threshold surrogate.",
)
IT = define(
    "IT(k: int, phi: real -> real, y: int, alpha: int -> real)",
    "(phi(-alpha[y - 1]) if y > 1 else 0) + (phi(alpha[y]) if y < k else 0)",
    "The immediate-threshold surrogate.",
)
IT_risk = define(
    "IT_risk(k: int, phi: real -> real, p: int -> real, alpha: int -> real)",
    "sum(p[y] * IT(k, phi, y, alpha) for y in labels(k))",
    "The conditional risk of the immediate-threshold surrogate.",
)

GAT_consistent = define(
    "GAT_consistent(k: int, g: int -> real, phi: real -> real)",
    """all(Bayes(k, g, p, pred(k, alpha)) for p in simplex(labels(k)) for alpha in S(k)
           if minimiser(k, g, phi, p, alpha))""",
    "At every p, every minimiser of the risk of GAT predicts a Bayes label for the loss g.",
)
AT_consistent = define(
    "AT_consistent(k: int, phi: real -> real)",
    """all(Bayes(k, absolute, p, pred(k, alpha)) for p in simplex(labels(k)) for alpha in S(k)
           if all(AT_risk(k, phi, p, alpha) <= AT_risk(k, phi, p, beta) for beta in S(k)))""",
    "At every p, every minimiser of the risk of AT predicts a Bayes label for the absolute error.",
)
IT_consistent = define(
    "IT_consistent(k: int, phi: real -> real)",
    """all(Bayes(k, zero_one, p, pred(k, alpha)) for p in simplex(labels(k)) for alpha in S(k)
           if all(IT_risk(k, phi, p, alpha) <= IT_risk(k, phi, p, beta) for beta in S(k)))""",
    "At every p, every minimiser of the risk of IT predicts a Bayes label for the 0-1 loss.",
)
