"""Where each card lies, and what it looks like."""
