"""The workbench's controls for every one of the `Options`."""

from __future__ import annotations

from typing import Any

import ipywidgets

from belzebub.engine.options import SWITCHES, Options
from belzebub.engine.scores import MAX_EVALUATION

_PRESETS = {
    "Classic": Options(),
    "Modern": Options.modern(),
    "Plain alpha-beta": Options.minimax(alpha_beta=True),
    "Minimax": Options.minimax(),
}
_CUSTOM = "Custom"
_LABELS = {
    "alpha_beta": "Alpha-beta",
    "pv_ordering": "PV ordering",
    "mvv_lva": "MVV-LVA",
    "pvs": "PVS",
    "see": "SEE",
}
_DETECTORS = {"reps()": "stanback", "Exact": "exact", "Off": "off"}


def field(kind: Any, label: str, width: str, **settings: Any) -> Any:
    """A control whose label takes only the room that it needs."""
    style = {"description_width": "initial"}
    return kind(description=label, style=style, layout={"width": width}, **settings)


def row(*children: ipywidgets.Widget) -> ipywidgets.Box:
    """Controls side by side, on as many lines as they need."""
    layout = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "0 10px"}
    return ipywidgets.Box(children, layout=layout)


class Switches:
    """`box` holds the controls, and `options` reads or sets them all."""

    def __init__(self, options: Options) -> None:
        self._is_setting = False
        self.preset = field(ipywidgets.Dropdown, "Preset", "170px", options=[*_PRESETS, _CUSTOM])
        self.ticks = {
            name: ipywidgets.Checkbox(
                description=_LABELS.get(name, name.replace("_", " ").capitalize()),
                indent=False,
                layout={"width": "auto", "margin": "0 2px", "height": "24px"},
            )
            for name in SWITCHES
        }
        self.aspiration = field(
            ipywidgets.BoundedIntText, "Aspiration (0: off)", "175px", max=MAX_EVALUATION, step=5
        )
        self.repetition = field(ipywidgets.Dropdown, "Repetition", "190px", options=_DETECTORS)
        columns = {"grid_template_columns": "repeat(auto-fill, minmax(152px, 1fr))"}
        grid = ipywidgets.GridBox(list(self.ticks.values()), layout=columns)
        self.box = ipywidgets.VBox([grid, row(self.aspiration, self.repetition)])
        self.options = options
        self.preset.observe(self._choose_preset, "value")
        for control in *self.ticks.values(), self.aspiration, self.repetition:
            control.observe(self._read, "value")

    @property
    def options(self) -> Options:
        return self._options

    @options.setter
    def options(self, options: Options) -> None:
        self._options, self._is_setting = options, True
        in_force = options.in_force()
        for name, tick in self.ticks.items():
            tick.value = getattr(options, name)
            # A technique that cannot act, for want of another, is greyed out.
            tick.disabled = not getattr(options.replace(**{name: True}).in_force(), name)
        self.aspiration.value = options.aspiration or 0
        self.aspiration.disabled = not (in_force.alpha_beta and in_force.iterative_deepening)
        self.repetition.value = options.repetition or "off"
        plain = options.replace(evaluate=None, order=None)
        self.preset.value = next((name for name in _PRESETS if _PRESETS[name] == plain), _CUSTOM)
        self._is_setting = False

    def _choose_preset(self, _: object) -> None:
        if not self._is_setting and (preset := _PRESETS.get(self.preset.value)):
            self.options = preset.replace(evaluate=self.options.evaluate, order=self.options.order)

    def _read(self, _: object) -> None:
        if not self._is_setting:
            self.options = self.options.replace(
                **{name: tick.value for name, tick in self.ticks.items()},
                aspiration=self.aspiration.value or None,
                repetition=None if self.repetition.value == "off" else self.repetition.value,
            )
