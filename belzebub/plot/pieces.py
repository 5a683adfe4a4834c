"""python-chess's SVG pieces as matplotlib paths, so that a board needs no font."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import chess
import chess.svg
from fontTools.pens.recordingPen import RecordingPen  # type: ignore[import-untyped]
from fontTools.svgLib.path import parse_path  # type: ignore[import-untyped]
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

_SVG_SQUARE = 45
_CODES = {"moveTo": Path.MOVETO, "lineTo": Path.LINETO, "curveTo": Path.CURVE4}


class _Stroke(NamedTuple):
    path: Path
    fill: str
    edge: str
    width: float


class Pieces(PathCollection):
    """The pieces of one board. Their outlines thicken with the board, as an SVG's would."""

    def __init__(self, placed: Mapping[tuple[float, float], chess.Piece]) -> None:
        strokes = [
            stroke._replace(path=stroke.path.transformed(Affine2D().translate(x, y)))
            for (x, y), piece in placed.items()
            for stroke in _strokes(piece.symbol())
        ]
        super().__init__(
            [stroke.path for stroke in strokes],
            facecolors=[stroke.fill for stroke in strokes],
            edgecolors=[stroke.edge for stroke in strokes],
            capstyle="round",
            joinstyle="round",
            snap=False,
            zorder=3,
        )
        self.placed = dict(placed)
        """Each piece, by the centre of its square."""
        self._widths = [stroke.width for stroke in strokes]
        self._points = 0.0

    def draw(self, renderer: RendererBase) -> None:
        (start, _), (end, _) = self.get_transform().transform([(0, 0), (1, 0)])
        points = abs(end - start) * 72 / self.figure.dpi
        if self._widths and points != self._points:
            self._points = points
            self.set_linewidth([width * points for width in self._widths])
        super().draw(renderer)


@cache
def _strokes(symbol: str) -> tuple[_Stroke, ...]:
    """A piece, centred on the origin in a square of side 1."""
    drawing = ElementTree.fromstring(chess.svg.PIECES[symbol])
    return tuple(_walk(drawing, {"fill": "#000", "stroke": "none", "stroke-width": "1"}))


def _walk(element: ElementTree.Element, inherited: dict[str, str]) -> Iterator[_Stroke]:
    rules = (rule.partition(":") for rule in element.get("style", "").split(";"))
    style = inherited | element.attrib | {name.strip(): value.strip() for name, _, value in rules}
    if element.tag == "g":
        for child in element:
            yield from _walk(child, style)
        return
    if element.tag == "circle":
        path = Path.circle((float(style["cx"]), float(style["cy"])), float(style["r"]))
    else:
        path = _path(style["d"])
    if matrix := element.get("transform"):
        numbers = matrix.removeprefix("matrix(").removesuffix(")").split(",")
        path = path.transformed(Affine2D.from_values(*map(float, numbers)))
    upright = Affine2D().scale(1 / _SVG_SQUARE, -1 / _SVG_SQUARE).translate(-0.5, 0.5)
    width = float(style["stroke-width"]) / _SVG_SQUARE
    yield _Stroke(path.transformed(upright), style["fill"], style["stroke"], width)


def _path(description: str) -> Path:
    pen = RecordingPen()  # fontTools comes with matplotlib. It turns arcs into curves.
    parse_path(description, pen)
    vertices, codes = [], []
    for verb, points in pen.value:
        if verb == "closePath":
            vertices.append((0, 0))
            codes.append(Path.CLOSEPOLY)
        elif points:
            vertices += points
            codes += [_CODES[verb]] * len(points)
    return Path(vertices, codes)
