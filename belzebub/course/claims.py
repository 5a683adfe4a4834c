"""The cells of a lesson that only check its text. nbval runs them; a student's copy has none."""

import json

TAG = "claim"


def without_claims(notebook: bytes) -> bytes:
    """A notebook's file, less the cells that have the tag."""
    content = json.loads(notebook)
    cells = [cell for cell in content["cells"] if TAG not in cell["metadata"].get("tags", ())]
    if len(cells) == len(content["cells"]):
        return notebook
    text = json.dumps(content | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode()
