"""In the output of a cell, a user's text stays text."""

import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

from proofs import (
    Cited,
    Definitions,
    Lemma,
    Loss,
    Plot,
    Series,
    analyze,
    auto,
    calibrate,
    check,
    goal,
    transfer,
    verify,
)

TEXT = "</pre></style><user>\"'><i user=1>&lt; $x$ {{ 7*7 }}"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}

    def handle_data(self, data):
        self.text += data


def plot(seed=0):
    series = [Series(TEXT, [(0, 0), (1, 1)]), Series("other", [(0, 1)], "points")]
    return Plot(TEXT, series, x=TEXT, y=TEXT, caption=TEXT, labels={TEXT: (0, 0)})


def definitions():
    defined = Definitions()
    defined.define("g(t: real)", "t**2", TEXT)
    return defined


def claim(kind=Lemma):
    about = dict.fromkeys(["title", "source", "says", "differs"], TEXT)
    statement = "all(g(x) == x**2 for x in reals)"
    return kind("my.a", statement=statement, definitions=definitions(), **about)


def results():
    made = claim()
    made.proof(lambda p: p.conclude(by=auto(made.definitions["g"]), why=TEXT))
    made.figure(plot)
    return verify(made, depth="quick")


def concluded():
    p = goal("all(x <= abs(x) for x in reals)", title=TEXT)
    p.conclude(by=auto(), why=TEXT)
    return p.state()


def loss():
    names = [TEXT, "b", "c"]
    return Loss.of([[0, 1, 1], [1, 0, 1], [1, 1, 0]], outcomes=names, reports=names)


def calibration():
    name = json.dumps(TEXT)
    Path("hinge.toml").write_text(f"""
        variables = ["u"]
        target.reports = [{name}, "b"]
        target.loss = {{ a = [0, 1], b = [1, 0] }}
        surrogate = {{ a = "max(0, 1 + u)", b = "max(0, 1 - u)" }}
        link = {{ {name} = "u >= 0", b = "True" }}
    """)
    return calibrate("hinge.toml")


SHOWN = {
    "plot": plot,
    "definitions": definitions,
    "definition": lambda: definitions()["g"],
    "claim": claim,
    "cited": lambda: claim(Cited),
    "results": results,
    "result": lambda: results()["my.a"],
    "goal": concluded,
    "analyze": lambda: analyze(loss()),
    "transfer": lambda: transfer(loss(), loss()),
    "calibrate": calibration,
}


@pytest.mark.parametrize("kind", SHOWN)
def test_text_is_shown_and_makes_no_markup(kind, workspace):
    html = SHOWN[kind]()._repr_html_()
    assert "user" not in Page(html).names
    assert TEXT in Page(html.partition('class="typeset"')[2]).text


def test_the_plain_text_for_an_untrusted_notebook_keeps_its_signs():
    html = check("all(a<b or b<=a for a in reals for b in reals)")._repr_html_()
    assert "proved: all(a<b or b<=a" in Page(html).text
    assert "a<b" not in html
