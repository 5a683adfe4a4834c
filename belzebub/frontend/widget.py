"""What all of Belzebub's widgets share: a steady `repr`, and a picture for when no kernel runs.

    class Quiz(Widget):
        _esm = assets.script("widgets/quiz/quiz.js")
        _css = assets.styles("widgets/quiz/quiz.css")

        def _summary(self) -> str: ...               # The repr is <Quiz: summary>.
        def _draw(self, figure: Figure) -> None: ... # The picture that a stored notebook shows.

A saved notebook keeps a widget's view but not its state. Reopened after the kernel has gone,
Jupyter prefers the view to the picture, and writes "model not found". So each widget is followed by
a hidden output, its stand-in, and stand_in.css swaps the two when the first has failed.

Put none in an ipywidgets container: that discards the picture, and marimo cannot show one.
"""

from __future__ import annotations

import base64
import io
import uuid
from html import escape
from typing import TYPE_CHECKING, Any

import anywidget
import IPython.display
import traitlets

from belzebub.frontend import assets, nulls

if TYPE_CHECKING:
    from matplotlib.figure import Figure

VIEW = "application/vnd.jupyter.widget-view+json"
STAND_IN = "belzebub-stand-in"
"""A key in the metadata of a stand-in, for tools that store or publish notebooks."""
_COMING_BACK = (
    "This widget has lost its kernel. To bring it back, run the cells above it, then its own."
)
_DOTS_PER_INCH = 100
_COLOURS = 64


class Widget(anywidget.AnyWidget):
    """The base of every widget."""

    _id = traitlets.Unicode().tag(sync=True)
    """By this, lifeline.js asks Jupyter for the widget's model."""

    def __init__(self, **traits: Any) -> None:
        model_id = traits.pop("model_id", None) or uuid.uuid4().hex
        super().__init__(model_id=model_id, _id=model_id, **traits)

    def _summary(self) -> str:
        """A few words that hold no time and no address."""
        raise NotImplementedError

    def _draw(self, figure: Figure) -> None:
        """Draw a still of the widget. The figure is 9 by 3.6 inches, and may be resized.

        It must say "Run this cell to ...", since an untrusted notebook shows nothing else.
        """
        raise NotImplementedError

    def get_state(self, *given: Any, **settings: Any) -> Any:
        return nulls.for_script(super().get_state(*given, **settings))

    def send(self, content: Any, buffers: Any = None) -> None:
        super().send(nulls.for_script(content), buffers)

    def _handle_custom_msg(self, content: Any, buffers: Any) -> None:
        super()._handle_custom_msg(nulls.from_script(content), buffers)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._summary()}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # A front end shows the richest form that it can: the live view, or else the picture.
        # The metadata is what turns on custom widgets in Colab.
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        return data | {"image/png": base64.b64encode(self._picture()).decode("ascii")}, metadata

    def _ipython_display_(self, **_: Any) -> None:
        display: Any = IPython.display.display  # It has no annotations.
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        stand_in = (
            f"<style>{assets.read('frontend/stand_in.css')}</style>"
            '<div class="bz-stand-in" hidden style="display: none">'
            f'<img alt="{escape(repr(self))}" src="data:image/png;base64,{data["image/png"]}">'
            f"<p>{_COMING_BACK}</p></div>"
        )
        # Sent as an update, which nbval ignores: it would compare the picture byte for byte.
        handle = display({}, raw=True, display_id=True)
        handle.update({"text/html": stand_in}, metadata={STAND_IN: True}, raw=True)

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
