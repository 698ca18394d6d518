import pytest

from proofs.kernel.algebra import expression, polynomial
from proofs.language.parser import parse
from proofs.language.sorts import INT, REAL
from proofs.language.terms import variable
from proofs.tactics.decide.tidying import tidied

SCOPE = {"n": variable("n", INT), "x": variable("x", REAL), "y": variable("y", REAL)}


@pytest.mark.parametrize("text", ["n - 1", "x/y**2", "-x - 1", "x**2/2", "factorial(n - 2)", "0"])
def test_a_normal_form_is_shown_as_it_would_be_written(text):
    term = parse(text, SCOPE)
    shown = tidied(expression(polynomial(term)))
    assert polynomial(shown) == polynomial(term)
    assert sorted(str(shown)) == sorted(text)
