"""Every widget but the explorer: a folder each, with its Python, JavaScript and CSS."""
