"""The words that stand for formulas. The parser writes them out, so no rule needs to know them.

x and y are numbers, and u and v are vectors on the set D. A user's own name hides a word.
"""

WORDS: dict[str, dict[str, str]] = {  # for each, its parameters and what it then stands for
    "e": {"": "exp(1)"},
    "%": {"xy": "x - y * floor(x / y)"},
    "//": {"xy": "floor(x / y)"},
    "ln": {"x": "log(x)"},
    "log": {"xy": "log(x) / log(y)"},
    "log2": {"x": "log(x) / log(2)"},
    "log1p": {"x": "log(1 + x)"},
    "sigmoid": {"x": "1 / (1 + exp(-x))"},
    "sinh": {"x": "(exp(x) - exp(-x)) / 2"},
    "cosh": {"x": "(exp(x) + exp(-x)) / 2"},
    "tanh": {"x": "(exp(2 * x) - 1) / (exp(2 * x) + 1)"},
    "xlogx": {"x": "0 if x == 0 else x * log(x)"},
    "xlogy": {"xy": "0 if x == 0 else x * log(y)"},
    "dot": {"uv": "sum(u[i] * v[i] for i in D)"},
    "norm": {
        "u": "sqrt(sum(u[i]**2 for i in D))",
        "ux": "sum(abs(u[i])**x for i in D)**(1 / x)",
    },
    "argmax": {"u": "min(i for i in D if all(u[j] <= u[i] for j in D))"},
    "argmin": {"u": "min(i for i in D if all(u[j] >= u[i] for j in D))"},
    "logsumexp": {"u": "log(sum(exp(u[j]) for j in D))"},
    "softmax": {  # a vector, whose index is k. A v has a value outside D too, so it needs a guard
        "u": "exp(u[k]) / sum(exp(u[j]) for j in D)",
        "v": "exp(v[k]) / (sum(exp(v[j]) for j in D) if k in D else 0)",
    },
    "entropy": {"u": "-sum(xlogx(u[i]) for i in D)"},
    "kl": {"uv": "sum(xlogy(u[i], u[i] / v[i]) for i in D)"},
}
