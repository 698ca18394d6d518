"""Fills the templates. In both formats a value is escaped unless it is marked as safe."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from reports import document, instances, wording
from reports.answers import answer
from reports.formula import indented, tex
from reports.mathml import mathml
from reports.matrices import defining
from reports.plots import plot
from reports.results import ResultsError, read
from reports.scene import COLOURS
from reports.text import tex_bookmark, tex_code, tex_text, visible


class _Tex(str):
    """LaTeX that we wrote. Markup would not do: it means safe for HTML."""


def _asset(*path: str) -> bytes:
    return files(__package__).joinpath("/".join(path)).read_bytes()


def _length(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _environment(**options: Any) -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: _asset("templates", name).decode()),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **options,
    )
    environment.globals |= {"say": wording, "show": instances, "colours": COLOURS}
    environment.filters |= {
        "anchor": document.anchor,
        "defining": defining,
        "formula": document.formula,
        "nested": document.nested,
        "plot": plot,
        "pt": _length,
    }
    return environment


@cache
def _html() -> Environment:
    environment = _environment(
        autoescape=True, finalize=lambda v: v if isinstance(v, Markup) else visible(str(v))
    )
    environment.filters["math"] = lambda tree: Markup(mathml(tree))
    environment.globals["font"] = Markup(base64.b64encode(_asset("fonts", "math.woff2")).decode())
    # The page allows this one script, by its hash, and no other.
    script = _asset("templates", "html", "report.js").replace(b"\r\n", b"\n")
    digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
    environment.globals |= {"script": Markup(script.decode()), "script_hash": Markup(digest)}
    return environment


def html_macros(name: str, **names: object) -> Any:
    return _html().get_template(f"html/{name}", globals=names).module


@cache
def _tex() -> Environment:
    environment = _environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        finalize=lambda value: value if isinstance(value, _Tex) else tex_text(str(value)),
    )
    environment.filters |= {
        "math": lambda tree: _Tex(tex(tree)),
        "indented": indented,
        "bookmark": lambda text: _Tex(tex_bookmark(text)),
        "code": lambda text: _Tex(tex_code(text)),
        "anchor": lambda claim_id: _Tex(document.anchor(claim_id).replace("_", ":")),
        "part": _Tex,  # the output of a macro, which has escaped its own values
    }
    return environment


_FORMATS: dict[str, tuple[Callable[[], Environment], str]] = {
    "html": (_html, "html/report.html"),
    "tex": (_tex, "tex/report.tex"),
    "appendix": (_tex, "tex/appendix.tex"),
}


def compile_templates(formats: Iterable[str]) -> None:
    for format in formats:
        for file in files(__package__).joinpath(f"templates/{format}").iterdir():
            if file.name.endswith(f".{format}"):
                _FORMATS[format][0]().get_template(f"{format}/{file.name}")


def report(results: Mapping[str, Any], format: str) -> str:
    if format not in _FORMATS:
        raise ResultsError(f"{format!a} is no report format: use {' or '.join(_FORMATS)}")
    content = document.Document(read(results))
    environment, template = _FORMATS[format]
    return environment().get_template(template).render(report=content, answer=answer(results))
