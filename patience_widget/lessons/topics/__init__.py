"""The steps of a generated lesson: a function for each rule, on a position made to show it."""
