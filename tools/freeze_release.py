"""Keep the programs of a release, which every later one must run.

`python -m tools.freeze_release COMMIT` writes the code of that commit's lessons, assignments and
doc examples to tests/released/COMMIT.json.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "tests" / "released"


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], encoding="utf-8")


def programs(commit: str) -> dict[str, list[str]]:
    """The cells or examples of each file that has any."""
    found = {}
    for path in git("ls-tree", "-r", "--name-only", commit).splitlines():
        if path.endswith(".ipynb") and path.startswith(("notebooks/", "assignments/source/")):
            cells = json.loads(git("show", f"{commit}:{path}"))["cells"]
            found[path] = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        elif path.endswith(".md"):
            found[path] = re.findall(r"```python\n(.*?)```", git("show", f"{commit}:{path}"), re.S)
    return {path: cells for path, cells in found.items() if cells}


if __name__ == "__main__":
    text = json.dumps(programs(sys.argv[1]), indent=1, ensure_ascii=False)
    (FOLDER / f"{sys.argv[1]}.json").write_text(text + "\n", encoding="utf-8")
