"""What all of Belzebub's widgets share: a steady `repr`, and a picture for when no kernel runs.

    class Quiz(Widget):
        _esm = assets.script("widgets/quiz/quiz.js")
        _css = assets.styles("widgets/quiz/quiz.css")

        def _summary(self) -> str: ...               # The repr is <Quiz: summary>.
        def _draw(self, figure: Figure) -> None: ... # The picture that a stored notebook shows.

An ipywidgets container discards its children's pictures, so it needs one of its own:
`class Workbench(Pictured, ipywidgets.VBox)`.
"""

from __future__ import annotations

import base64
import io
from typing import TYPE_CHECKING, Any

import anywidget

if TYPE_CHECKING:
    from matplotlib.figure import Figure

VIEW = "application/vnd.jupyter.widget-view+json"
_DOTS_PER_INCH = 100
_COLOURS = 64


class Pictured:
    """Mix this in before an ipywidgets class."""

    def _summary(self) -> str:
        """A few words that hold no time and no address."""
        raise NotImplementedError

    def _draw(self, figure: Figure) -> None:
        """Draw a still of the widget. The figure is 9 by 3.6 inches, and may be resized."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._summary()}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # A front end shows the richest form that it can: the live view, or else the picture.
        live = super()._repr_mimebundle_()  # type: ignore[misc]
        data, metadata = live if isinstance(live, tuple) else (live, {})
        picture = base64.b64encode(self._picture()).decode("ascii")
        return {VIEW: data[VIEW], "image/png": picture, "text/plain": repr(self)}, metadata

    def _picture(self) -> bytes:
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure
        from PIL import Image

        figure = Figure(figsize=(9, 3.6), dpi=_DOTS_PER_INCH, facecolor="white")
        canvas: Any = FigureCanvasAgg(figure)
        self._draw(figure)
        pixels, size = canvas.print_to_buffer()
        # Few colours make the file a third of the size, and every notebook stores several.
        image = Image.frombytes("RGBA", size, pixels).convert("RGB")
        file = io.BytesIO()
        image.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()


class Widget(Pictured, anywidget.AnyWidget):
    """The base of a widget that is drawn by modules in `static/`."""
