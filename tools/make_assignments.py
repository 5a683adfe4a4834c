"""Make the practice edition in `assignments/` again: `python -m tools.make_assignments`."""

from pathlib import Path

from belzebub.course.assignments import editions

ASSIGNMENTS = Path(__file__).resolve().parents[1] / "assignments"

if __name__ == "__main__":
    editions.write(ASSIGNMENTS, editions.PRACTICE)
    print(f"wrote {ASSIGNMENTS}")
