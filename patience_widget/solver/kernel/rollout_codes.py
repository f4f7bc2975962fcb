"""The numbers that the modules for rollouts share."""

# Two streams of random numbers, so that the hidden cards do not depend on the moves made.
DEALING, PLAYING = 0, 4

# Where a pile's cards may go. A late gap takes them only once the reserve is empty.
TO_FOUNDATION, TO_CARD, TO_GAP, TO_LATE_GAP, TO_CELL, TO_HOLE = 1, 2, 4, 8, 16, 32
