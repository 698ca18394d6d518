from benchmarks import trusted
from benchmarks.running import ROOT


def test_imports_are_followed_wherever_they_stand(tmp_path):
    files = {
        "kernel/verdict": "from proofs.kernel import rules, refutation\nimport json\n",
        "kernel/rules": "def f():\n    import proofs.helper\nfrom . import signs\n",
        "kernel/signs": "from ..language.terms import Term\n",
        "kernel/refutation": "from proofs.kernel.rules import f\n",
        "kernel/unused": "\n",
        "language/terms": "\n\n",
        "helper": "\n",
    }
    for name, text in files.items():
        (path := tmp_path / "proofs" / f"{name}.py").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    parts, oracle = trusted.count(tmp_path)
    assert [sum(part.values()) for part in parts.values()] == [9, 0, 1, 0, 0] and not oracle


def test_all_of_the_kernel_is_counted_and_nothing_above_it():
    counted = {module for part in trusted.count(ROOT)[0].values() for module in part}
    assert {f"proofs.kernel.{f.stem}" for f in ROOT.glob("proofs/kernel/[a-z]*.py")} <= counted
    assert {module.split(".")[1] for module in counted} == {"kernel", "language"}
    assert not counted & {f"proofs.language.{name}" for name in ("names", "definitions", "latex")}
