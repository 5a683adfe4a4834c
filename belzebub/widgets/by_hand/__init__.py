"""Alpha-beta by hand."""
