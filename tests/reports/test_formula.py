import random
from xml.etree import ElementTree

import pytest

from proofs.language.latex import latex_lines
from reports.formula import BadFormula, parse, tex
from reports.mathml import mathml
from tests.proofs.language.latex.random_terms import random_term


def tree(line):
    return ElementTree.fromstring(f"<p>{mathml(parse(line))}</p>")


@pytest.mark.parametrize(
    "line",
    [
        r"\input{x}",
        r"\text{\input{x}}",
        r"\text{<b>}",
        r"\href{a}{b}",
        r"\csname x\endcsname",
        "^^5cinput",
        "x$",
        "x % y",
        "x # y",
        "x & y",
        r"x \\ y",
        "x\n\ny",
        "x ≤ y",
        "x}{",
        "{x",
        "x^{a}^{b}",
        "x'^{a}",
        r"\frac{a}",
        r"\bigl x",
        r"\mathbb{<}",
        r"\begin{cases} a & b & c \end{cases}",
        r"\begin{cases} a & b",
        r"\end{document}",
        "\\",
        "{" * 500 + "}" * 500,
        r"\hat{x" * 20 + "}" * 20,
        "x" * 2000,
    ],
)
def test_what_the_printer_does_not_write_is_refused(line):
    with pytest.raises(BadFormula):
        parse(line)


def test_tex_is_written_from_the_tree():
    assert tex(parse(r"\alpha b_{1}' {\cdot}")) == r"\alpha b_{1}^{\prime }{\cdot }"
    # Unprotected, the bracket would be an argument of the row's end.
    assert tex(parse(r"\substack{a \\[9]}")) == r"\substack{{a}\\{[9]}}"


def test_signs_stay_signs_in_mathml():
    found = tree("<b>x</b>")
    assert "".join(found.itertext()) == "<b>x</b>"
    assert found.find(".//b") is None


def test_mathml_has_the_structure_of_the_formula():
    found = tree(r"\sum_{i = 1}^{n} \frac{\mathrm{Jac}}{\alpha_{i}^{2}}")
    assert ["".join(part.itertext()) for part in found.find(".//munderover")] == ["∑", "i=1", "n"]
    top, bottom = found.find(".//mfrac")
    assert (top.tag, top.text) == ("mi", "Jac")
    assert ["".join(part.itertext()) for part in bottom.find("msubsup")] == ["α", "i", "2"]


def test_html_restores_letters_of_other_scripts_and_nothing_else():
    assert "".join(tree(r"\text{[U+6570]}").itertext()) == "数"
    for code in ("[U+003C]", "[U+202E]", "[U+FFFFFF]"):
        assert "".join(tree(rf"\text{{{code}}}").itertext()) == code


def test_a_long_line_comes_in_pieces_that_can_wrap():
    found = tree(" + ".join(["f(x + 1)"] * 6))
    pieces = ["".join(piece.itertext()) for piece in found.iter("math")]
    assert pieces == ["f(x+1)"] + ["+f(x+1)"] * 5


def test_all_that_the_printer_writes_converts_to_mathml():
    rng = random.Random(3)
    for _ in range(150):
        for line in latex_lines(random_term(rng, "b", rng.randint(1, 40))):
            text = "".join(tree(line).itertext())
            assert text
            assert "\\" not in text
