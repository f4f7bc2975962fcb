"""Reading and writing: notation, positions, saved games, and files on disk."""
