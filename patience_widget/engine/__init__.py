"""The rules of each game, and play by them. Nothing here reads files or draws."""
