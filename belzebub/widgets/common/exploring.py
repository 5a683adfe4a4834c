"""Widgets that search on request, and show the explorer below their own controls.

Each is a single widget that passes the explorer's state and messages through its own: marimo
cannot show an ipywidgets container, and in Colab one does not turn custom widgets on.
"""

from __future__ import annotations

from typing import Any

import ipywidgets
import traitlets

from belzebub.api.words import count
from belzebub.explorer.data import Data
from belzebub.explorer.explorer import SHEETS, Explorer
from belzebub.frontend import assets
from belzebub.widgets.common.driven import Driven
from belzebub.widgets.common.job import Job, hear_interrupts

_PLUMBING = {*ipywidgets.DOMWidget.class_trait_names(), "_esm", "_css", "_anywidget_id"}


class Exploring(Driven):
    """Some controls, a search that may be running, and the explorer on the latest one."""

    _css = assets.styles("widgets/common/driven.css", "widgets/common/game.css", *SHEETS)

    _opened = traitlets.Dict().tag(sync=True)
    """The explorer's `id`, and its `state` when it was opened."""
    _changed = traitlets.Dict().tag(sync=True)
    """The `id`, and the `state` that has changed since, on either side."""

    def __init__(self, **traits: Any) -> None:
        self.explorer: Explorer | None = None
        """The explorer on show, or None."""
        self._job: Job[Any] | None = None
        self._polls = 0
        super().__init__(**traits)
        hear_interrupts()

    def close(self) -> None:
        """Stop any search, and close this widget and its explorer."""
        if self.comm is not None:
            self._cancel()
            if self.explorer is not None:
                self.explorer.close()
        super().close()

    # The search.

    def _run(self, job: Job[Any]) -> None:
        """Do a job and wait for it."""
        self._job = job
        try:
            job.run(self._show)
            if self._job is job:  # ipykernel 7 hears a button meanwhile, which may cancel it.
                self._job = None
                job.finish()
        finally:
            self._show()

    def _start(self, job: Job[Any]) -> None:
        """Do a job in the background if that is possible."""
        self._job = job
        job.start()
        if job.can_stop:
            self._do_poll()  # A quick one is then over before the controls can flicker.

    def _cancel(self) -> None:
        self._do_stop()
        self._job = None

    def _do_stop(self) -> None:
        if self._job is not None:
            self._job.must_stop = True

    def _do_poll(self) -> None:
        self._polls += 1
        if (job := self._job) is None or not job.is_started:
            return
        job.advance(self._show)
        if job.is_done and self._job is job:
            self._job = None
            job.finish()

    def _state(self, error: str) -> Data:
        busy = None
        if (job := self._job) is not None:
            busy = {
                "doing": f"{job.doing}…",
                "soFar": f"Depth {job.depth}, {count(job.nodes, 'node')}" if job.depth else "",
                "nodes": job.nodes,
                "polls": self._polls,
                "canStop": job.can_stop,
            }
        return super()._state(error) | {"busy": busy}

    # The explorer.

    def _open(self, explorer: Explorer | None) -> None:
        """Show this explorer, or none. The last is closed, or its trace would never be freed."""
        last, self.explorer = self.explorer, explorer
        if last is not None:
            last.layout.close()
            last.close()
        if explorer is None:
            self._opened = {}
            return
        names = [name for name in explorer.keys if name not in _PLUMBING]
        self._changed = {"id": explorer.model_id, "state": {}}
        self._opened = {"id": explorer.model_id, "state": explorer.get_state(names)}
        explorer.observe(self._pass_out, names)

    def _pass_out(self, change: Any) -> None:
        if (explorer := self.explorer) is not None and change.owner is explorer:
            state = self._changed["state"] | explorer.get_state(change.name)
            self._changed = {"id": explorer.model_id, "state": state}

    @traitlets.observe("_changed")
    def _pass_in(self, change: Any) -> None:
        if self.explorer is not None and change.new.get("id") == self.explorer.model_id:
            for name, value in change.new["state"].items():
                setattr(self.explorer, name, value)

    def _act(self, _: object, message: Data, buffers: object = None) -> None:
        if "explorer" not in message:
            super()._act(_, message, buffers)
        elif self.explorer is not None and message["explorer"] == self.explorer.model_id:
            self.send(self.explorer.reply(message["request"]) or {})
