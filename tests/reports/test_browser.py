"""The HTML report in headless Chromium."""

import pytest
from playwright.sync_api import sync_playwright

from reports import render
from tests.reports.programs import program
from tests.reports.samples import AWKWARD, full, long

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "chromium")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=_OFFLINE)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and fails on any script error, dialog or request for another file."""
    trouble = []

    def open_page(data, width=1000, **options):
        path = tmp_path / "report.html"
        path.write_text(render(data, "html"), encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": 700}, **options)
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("request", lambda asked: asked.url != path.as_uri() and trouble.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    assert trouble == []


def visible(page):
    return page.locator("article:visible").evaluate_all("nodes => nodes.map(node => node.id)")


def test_the_filter_and_the_search_narrow_the_claims(show):
    page = show(full())
    assert len(visible(page)) == 7
    page.select_option("select", "proved")
    assert visible(page) == ["a.proved", "a.drawn"]
    page.fill("input", "TITLE figure")
    assert visible(page) == ["a.drawn"]
    assert page.inner_text("output") == "1 of 7"


def test_a_link_reaches_a_claim_that_the_filter_hides(show):
    page = show(full())
    page.select_option("select", "refuted")
    page.click("article:visible a[href='#a.proved']")
    page.wait_for_selector("[id='a.proved']", state="visible")
    assert page.input_value("select") == ""


def test_proofs_fold_and_are_printed_all_the_same(show):
    page = show(full())
    page.click("button")
    assert page.locator(".steps:visible").count() == 0
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert page.locator(".steps:visible").count() > 0
    assert not page.is_visible("#Controls")


def test_a_long_report_opens_folded_and_a_link_unfolds_its_target(show):
    page = show(long())
    assert page.locator(".steps:visible").count() == 0
    assert page.locator(".statement:visible").count() == 2
    page.click("[id='p.last'] dl a[href='#p.link11']")
    page.wait_for_selector("[id='p.link11'] .steps", state="visible")
    page.click("[id='p.last'] a[href='#D1']")
    page.wait_for_selector("#D1", state="visible")
    page.click("button")
    assert page.is_visible("[id='p.last'] .steps")
    assert page.inner_text("button") == "Fold proofs"


def test_an_address_opens_the_helper_that_it_names(show):
    page = show(long())
    page.evaluate("history.replaceState(null, '', '#p.link3')")
    page.reload()
    assert page.is_visible("[id='p.link3'] .statement")


def test_the_search_reads_what_is_folded_and_says_when_nothing_matches(show):
    page = show(long())
    page.fill("input", "needle")
    assert visible(page) == ["p.link5"]
    assert not page.is_visible("#Nothing")
    page.fill("input", "haystack")
    assert page.inner_text("main").strip() == "No claim matches."


def test_helpers_are_printed_and_then_folded_again(show):
    page = show(long())
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".statement:visible").count() == 15
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".statement:visible").count() == 2


def test_a_figure_and_its_legend_fit_a_phone(show):
    figure = show(full("worst case, at four labels"), 360).locator("figure").first
    boxes = [text.bounding_box() for text in figure.locator("text").all()]
    assert min(box["x"] for box in boxes) >= 0
    assert max(box["x"] + box["width"] for box in boxes) <= 360


def test_a_node_of_the_graph_leads_to_its_claim(show):
    page = show(full())
    page.locator(".graph a[href='#a.drawn']").last.click()
    assert page.evaluate("document.querySelector(':target').id") == "a.drawn"


def test_the_maths_is_set_in_the_font_that_the_file_carries(show):
    page = show(full())
    loaded = "document.fonts.ready.then(fonts => [...fonts].map(f => [f.family, f.status]))"
    assert page.evaluate(loaded) == [["Report Math", "loaded"]]
    top, bottom = (page.locator("mfrac > *").nth(n).bounding_box() for n in (0, 1))
    assert top["y"] + top["height"] <= bottom["y"]


@pytest.mark.parametrize("width", [360, 1000])
def test_awkward_text_stays_text_and_within_the_window(show, width):
    page = show(full(AWKWARD), width)
    assert page.locator("script").count() == 1
    assert "<script>" in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_without_scripts_everything_shows(show):
    page = show(full(), java_script_enabled=False)
    assert page.locator("article:visible").count() == 7
    assert not page.is_visible("#Controls")
