"""Record a search, replay any step of it, and ask it questions."""

from belzebub.trace.recording.log import KINDS
from belzebub.trace.recording.record import record
from belzebub.trace.replay.node import Node
from belzebub.trace.replay.step import Step
from belzebub.trace.sentences.listing import source
from belzebub.trace.trace import Trace

__all__ = ["KINDS", "Node", "Step", "Trace", "record", "source"]
