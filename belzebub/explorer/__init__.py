"""The debugger: live in a notebook, or exported as one HTML file."""

from belzebub.explorer.comparison import compare
from belzebub.explorer.explorer import Explorer
from belzebub.explorer.settings import PANELS

__all__ = ["PANELS", "Explorer", "compare"]
