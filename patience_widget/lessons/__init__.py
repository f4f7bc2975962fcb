"""Lessons and puzzles as data, and the tutor that runs them on a board."""
