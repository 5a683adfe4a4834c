"""The type of all that goes to the browser."""

from typing import Any

Data = dict[str, Any]
"""Something that can be sent as JSON."""
