import ast
import subprocess
import sys
from pathlib import Path

import pytest

import belzebub

PACKAGE = Path(belzebub.__file__).parent
LAYERS = ["engine", "notation", "api", "trace", "play", "plot", "explorer", "course", "cli"]
DISPLAY_METHODS = {"explore", "plot", "to_html", "_repr_html_", "_repr_png_", "_repr_mimebundle_"}


def imports(node):
    """The modules that code imports when it runs, outside display methods."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "imports are absolute"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    elif not (isinstance(node, ast.FunctionDef) and node.name in DISPLAY_METHODS):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_only_from_those_below(layer):
    files = list((PACKAGE / layer).rglob("*.py"))
    assert files
    allowed = {*LAYERS[: LAYERS.index(layer) + 1], "__version__"}
    for file in files:
        for name in imports(ast.parse(file.read_text(encoding="utf-8"))):
            top, _, rest = name.partition(".")
            if top == "belzebub":
                assert rest.partition(".")[0] in allowed, (file.name, name)
            elif layer == "engine":
                assert top in sys.stdlib_module_names, (file.name, name)


def test_importing_and_searching_load_no_view():
    code = (
        "import sys, belzebub, belzebub.cli; belzebub.record('1. e4', 2)[5].text;"
        "print(*{name.split('.')[0] for name in sys.modules})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "chess" in loaded
    heavy = {"matplotlib", "numpy", "IPython", "ipywidgets", "anywidget", "traitlets", "pygments"}
    assert not heavy & set(loaded)
