"""Words for people: the rules text, refusals, what moves do, and the reasons for hints."""
