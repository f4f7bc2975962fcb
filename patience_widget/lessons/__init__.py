"""Lessons and puzzles as data, and the tutor that runs them on a board."""

from . import teach_me  # noqa: F401  (it gives every board its button)
