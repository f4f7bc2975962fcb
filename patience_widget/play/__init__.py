"""The public classes, which put the engine together with its words, formats and pictures."""
