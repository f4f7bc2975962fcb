"""Cards, rules, positions and moves. Needs only the standard library."""
