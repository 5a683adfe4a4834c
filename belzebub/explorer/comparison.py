"""Two explorers side by side, under what each depth cost."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import ipywidgets
import traitlets

from belzebub.engine.errors import InputError
from belzebub.explorer.explorer import Explorer
from belzebub.frontend import assets
from belzebub.frontend.widget import Pictured, Widget
from belzebub.trace.questions.compare import Comparison

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PANELS = ("timeline", "board", "tree", "window")


class _Costs(Widget):
    _esm = assets.script("explorer/static/costs.js")
    _css = assets.styles("explorer/static/costs.css")
    _costs = traitlets.Dict().tag(sync=True)

    def _summary(self) -> str:
        return "nodes by depth"

    def _draw(self, figure: Figure) -> None:
        from belzebub.explorer.picture import draw_costs

        draw_costs(figure, self._costs)


class ComparisonExplorer(Pictured, ipywidgets.VBox):  # type: ignore[misc]
    """`first` and `second` are the two explorers."""

    def __init__(self, comparison: Comparison, first: Explorer, second: Explorer) -> None:
        self._comparison, self.first, self.second = comparison, first, second
        write = comparison.first._root.score_text

        def cell(row: dict[str, Any], side: str) -> tuple[int, str] | None:
            if row[f"{side}_nodes"] is None:
                return None
            best = f"{row[f'{side}_move'] or 'no move'} {write(row[f'{side}_score'])}"
            return row[f"{side}_nodes"], best

        self._costs = _Costs(
            _costs={
                "text": comparison.text,
                "parting": comparison.parting,
                "names": [first._settings.title, second._settings.title],
                "rows": [
                    (r["depth"], cell(r, "first"), cell(r, "second")) for r in comparison.rows
                ],
            }
        )
        self._costs.on_msg(lambda *_: self._go_to_parting())
        for explorer in first, second:
            explorer.layout = ipywidgets.Layout(flex="1 1 360px", min_width="0", margin="2px")
        pair = ipywidgets.Box([first, second], layout={"flex_flow": "row wrap"})
        super().__init__([self._costs, pair])

    def _go_to_parting(self) -> None:
        if (parting := self._comparison.parting) is not None:
            self.first.step = self.second.step = parting

    def _summary(self) -> str:
        return self._comparison.text

    def _draw(self, figure: Figure) -> None:
        self._costs._draw(figure)


def compare(comparison: Comparison, **settings: Any) -> ComparisonExplorer:
    """Show `trace.compare(other)`. The settings are `Explorer`'s, and apply to both."""
    if not isinstance(comparison, Comparison):
        raise InputError(f"comparison must come from `trace.compare`, not {comparison!r}")
    for name in "panels", "stops":  # An iterator would serve only the first explorer.
        if hasattr(settings.get(name), "__next__"):
            settings[name] = list(settings[name])
    explorers = []
    for name, trace in ("First", comparison.first), ("Second", comparison.second):
        panels = ("diagram", *_PANELS) if trace.roots[0]._board is None else _PANELS
        defaults: dict[str, Any] = {"panels": panels, "title": f"{name}: {trace.options!r}"}
        explorers.append(Explorer(trace, **defaults | settings))
    return ComparisonExplorer(comparison, *explorers)
