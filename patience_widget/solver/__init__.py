"""Choosing moves for the player."""
