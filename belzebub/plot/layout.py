"""Where the nodes of a small tree go on a page."""

from collections.abc import Iterable


def columns(paths: Iterable[tuple[int, ...]], gap: float = 0) -> dict[tuple[int, ...], float]:
    """Each node's distance from the left: leaves one apart, and a parent midway over its children.

    Leaves with different parents are a further `gap` apart.
    """
    children: dict[tuple[int, ...], list[tuple[int, ...]]] = {path: [] for path in sorted(paths)}
    places: dict[tuple[int, ...], float] = {}
    last = None
    for path in children:
        if path:
            children[path[:-1]].append(path)
    for path, below in children.items():
        if not below:
            places[path] = 0 if last is None else places[last] + 1 + gap * (last[:-1] != path[:-1])
            last = path
    for path, below in reversed(children.items()):
        if below:
            places[path] = (places[below[0]] + places[below[-1]]) / 2
    return places
