"""Searching for a win, with every card known."""
