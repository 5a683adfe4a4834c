"""Make the students' versions of the assignments: `python -m tools.make_assignments`."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ASSIGNMENTS = Path(__file__).resolve().parents[1] / "assignments"


def nbgrader(course: Path, *arguments: str) -> None:
    """Run one of nbgrader's commands in a course's folder."""
    command = [sys.executable, "-m", "nbgrader", *arguments]
    # nbgrader runs `alembic` by name, which fails in an environment that is not activated.
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    done = subprocess.run(
        command,
        cwd=course,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise RuntimeError(f"nbgrader {' '.join(arguments)} failed:\n{done.stderr}")


def generate(course: Path) -> None:
    """Copy the sources to the empty folder `course`, and generate its `release` there."""
    ignored = shutil.ignore_patterns(".*")
    shutil.copytree(ASSIGNMENTS / "source", course / "source", ignore=ignored)
    shutil.copy(ASSIGNMENTS / "nbgrader_config.py", course)
    nbgrader(course, "generate_assignment", "*")


def main() -> None:
    """Replace `assignments/release`. Working elsewhere keeps a gradebook out of the checkout."""
    with tempfile.TemporaryDirectory() as course:
        generate(Path(course))
        shutil.rmtree(ASSIGNMENTS / "release", ignore_errors=True)
        shutil.copytree(Path(course, "release"), ASSIGNMENTS / "release")
    print(f"wrote {ASSIGNMENTS / 'release'}")


if __name__ == "__main__":
    main()
