"""A small `Tree` laid out for sketch.js, which draws it for both of the course's widgets."""

from collections.abc import Callable, Iterator

from belzebub.explorer.outline import Data
from belzebub.games.tree import Node, Tree
from belzebub.plot.layout import columns

Path = tuple[int, ...]


def walk(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every node with its path, in the order that a search enters them."""
    yield path, node
    if not isinstance(node, int):
        for index, child in enumerate(node):
            yield from walk(child, (*path, index))


def key(path: Path) -> str:
    """A node's name in the browser: `r`, `r.0`, `r.0.2`."""
    return ".".join(["r", *map(str, path)])


def sketch(tree: Tree, details: Callable[[Path], Data], only: Path | None = None) -> list[Data]:
    """The nodes, parents first. With `only`, just that path and the children along it."""
    nodes = {
        path: node
        for path, node in walk(tree.root)
        if only is None or path[:-1] == only[: max(0, len(path) - 1)]
    }
    places = columns(nodes, gap=0.3)
    return [
        {"key": key(path), "parent": key(path[:-1]) if path else None}
        | {"column": places[path], "ply": len(path)}
        | {"leaf": node if isinstance(node, int) else None}
        | details(path)
        for path, node in nodes.items()
    ]
