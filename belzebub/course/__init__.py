"""What the lessons are built from: trees, exercises and their checks, and worksheets."""

from belzebub.course.trees import knuth_moore, random_tree

__all__ = [
    "knuth_moore",
    "random_tree",
]
