"""Old private names, for the views that still read them."""
# mypy: ignore-errors

from belzebub.trace.replay.node import Node
from belzebub.trace.replay.step import Step
from belzebub.trace.trace import Trace


class _Root:
    def __init__(self, view):
        self.view = view

    def __getattr__(self, name):
        return getattr(self.view, name)

    def player(self, ply):
        return self.view.players[(self.view.side(()) + ply) % 2]


Trace._root = property(lambda self: _Root(self.view))
Trace._log = property(lambda self: self.log)
Trace._use = property(lambda self: self.in_force)
Trace._task = property(lambda self: self.recording.task)
Trace._rows = property(lambda self: self.table_rows)
Trace._node = Trace.node_at
Node._trace = property(lambda self: self.trace)
Node._board = property(lambda self: self.state if self.trace.view.is_compact else None)
Node._name_of = Node.name_of
Node._own_steps = Node.own_steps
Step._event = property(lambda self: self.event)
