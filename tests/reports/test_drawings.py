"""The dependency graph, the figures, and the order of the claims."""

import random
from fractions import Fraction

import networkx
import pytest

from proofs import InputError, Paper, Plot, Series, evaluate
from reports import ResultsError, render
from reports.document import Document
from reports.graph import RADIUS, ROWS_A_PAGE
from reports.plots import plot
from reports.results import read
from tests.reports.samples import claim, long, results


def document(*claims):
    return Document(read(results(*claims)))


@pytest.mark.parametrize("seed", range(10))
def test_the_graph_draws_each_direct_use_and_no_edge_passes_a_third_node(seed):
    rng = random.Random(seed)
    uses = {f"c{i}": [f"c{j}" for j in range(i) if rng.random() < 0.15] for i in range(25)}
    (scene,) = document(*(claim(id, "proved", uses=uses[id]) for id in uses)).chapters[0].graph
    at = {disc.at: disc.link for disc in scene.discs}
    edges = [path.points for path in scene.paths if path.stroke == "quiet"]
    direct = networkx.transitive_reduction(networkx.DiGraph(uses))
    assert {(at[points[-1]], at[points[0]]) for points in edges} == set(direct.edges)
    for (x, top), *_, (_, bottom) in edges:
        assert not [p for p in at if abs(p[0] - x) < RADIUS and top < p[1] < bottom]


def test_the_graph_of_a_long_report_joins_results_through_their_helpers():
    (scene,) = Document(read(long())).chapters[0].graph
    at = {disc.at: disc.link for disc in scene.discs}
    (edge,) = [path.points for path in scene.paths if path.stroke == "quiet"]
    assert list(at.values()) == [at[edge[0]], at[edge[-1]]] == ["p.first", "p.last"]


def test_a_long_graph_is_cut_into_pages_and_a_verdict_needs_no_colour():
    chain = [claim(f"c{i}", "tested", uses=[f"c{i - 1}"]) for i in range(2 * ROWS_A_PAGE + 1)]
    scenes = document(*chain).chapters[0].graph
    assert len(scenes) == 3
    assert sum(text.text == "T" for scene in scenes for text in scene.texts) == len(chain)


def test_claims_follow_their_paper_and_then_come_those_beyond_it():
    report = document(
        claim("new", "proved", beyond=True),
        claim("nowhere", "proved"),
        claim("late", "proved", position=5),
        claim("early", "proved", position=0),
    )
    assert [c.id for c in report.chapters[0].claims] == ["early", "late", "nowhere", "new"]
    paper = Paper("", "", order=["Theorem 1", "Theorem 13", "Section 3", "Section 3.1"])
    places = ["Theorem 13, proof", "Theorem 1", "Section 3.1", "Section 3.4", "Theorem 12"]
    assert [paper.at(place).position for place in places] == [1, 0, 3, None, None]


def drawn(figure):
    return plot(read(results(claim("c", "proved", figures=[figure.record()]))).claims[0].figures[0])


def test_a_point_is_drawn_at_its_ticks():
    scene = drawn(Plot("t", [Series("s", [(0, 1), (4, 100), (6, 0)])], "x", "y", log_y=True))
    ticks = {text.text: text.at for text in scene.texts}
    line = next(path for path in scene.paths if path.width == 1)
    assert line.points == [(ticks["0"][0], ticks["1"][1]), (ticks["4"][0], ticks["100"][1])]


@pytest.mark.parametrize("points", [[], [(3, 3)], [(0, 0), (0, 0)], [(1e-90, 1e90), (2e-90, 0)]])
def test_a_degenerate_series_is_still_drawn(points):
    for axes in ("", "x"):
        scene = drawn(Plot("t", [Series("s", points)], axes, axes))
        assert all(abs(c) < 1000 for path in scene.paths for p in path.points for c in p)


@pytest.mark.parametrize("point", [["nan", "1"], ["1/0", "1"], ["1"], ["<b>", "1"], ["1e999", "1"]])
def test_a_damaged_figure_is_refused(point):
    figure = {"title": "t", "series": [{"name": "s", "style": "line", "points": [point]}]}
    with pytest.raises(ResultsError, match="figure"):
        render(results(claim("c", "proved", figures=[figure])), "tex")


def test_evaluate_is_exact_where_it_can_be():
    assert evaluate("sum(1 / k for k in labels(3))") == Fraction(11, 6)
    assert evaluate("3 - 2 * sqrt(2)") == pytest.approx(0.171572875253810)
    with pytest.raises(InputError, match="division by zero"):
        evaluate("1 / 0")


def test_a_figure_is_saved_and_one_that_fails_costs_no_verdict(lemma_file, cli):
    name = lemma_file("""
        good = Lemma("good", statement="1 < 2", expected="tested")
        good.figure(lambda seed: Plot("Seeds", [Series("s", [(seed, evaluate("1/3"))])]))
        bad = Lemma("bad", statement="1 < 2", expected="tested")
        bad.figure(lambda seed: 1 / 0)
    """)
    ran = cli("verify", name, "--depth", "quick", "--seed", 7, "--json")
    good, bad = ran.claims["good"], ran.claims["bad"]
    assert good["figures"][0]["series"][0]["points"] == [["7", "1/3"]]
    assert good["target"] == name
    assert (ran.code, bad["verdict"]) == (1, "tested")
    assert "drawing figure 1" in bad["reason"] and "ZeroDivisionError" in bad["reason"]
