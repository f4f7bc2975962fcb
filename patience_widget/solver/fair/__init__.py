"""Choosing moves from the cards that the player has seen."""
