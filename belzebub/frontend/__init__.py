"""What the explorer and the other widgets are built on."""
