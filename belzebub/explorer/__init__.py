"""The widgets, and the explorer's export as one HTML file."""
