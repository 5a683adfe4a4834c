"""Record a search, replay any step of it, and ask it questions."""

from belzebub.trace.listing import source
from belzebub.trace.log import KINDS
from belzebub.trace.node import Node
from belzebub.trace.step import Step
from belzebub.trace.trace import Trace, record

__all__ = ["KINDS", "Node", "Step", "Trace", "record", "source"]
