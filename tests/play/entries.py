"""Files as students hand them in."""

import json

FIRST_MOVE = "def choose_move(board):\n    return min(board.legal_moves, key=str)\n"


def notebook(*cells):
    """A notebook's text. A cell that begins with `# ` is Markdown."""
    listed = [
        {
            "cell_type": "markdown" if cell.startswith("# ") else "code",
            "source": cell.splitlines(keepends=True),
        }
        for cell in cells
    ]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def folder_of(folder, **files):
    """`ada` is `ada.py`, and `ada_ipynb` is `ada.ipynb`."""
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        file = name.replace("_ipynb", ".ipynb") if name.endswith("_ipynb") else f"{name}.py"
        (folder / file).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder
