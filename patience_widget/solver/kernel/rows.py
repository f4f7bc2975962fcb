"""How the searches number their rows of cards. A game that lacks a pile leaves it empty."""

# Further reserves come after the first, and push the tableau along.
STOCK, WASTE, RESERVE, TABLEAU = range(4)
ROOM = 256  # for the cards of one row
BLANK = 52  # a card that the player has not seen, and so cannot plan to use
LINKS = 3  # of a stored position: its parent, the next in its queue, and its depth
PAIR = 0  # as the count of a move

# What may be true of a card and one under it.
RUNS = 1  # they are in order, so that one need never leave the other
BUILDS = 2  # it may be put there
MOVES = 4  # they move together
JOINED = 8  # they take the room of one card in a supermove
ON_HOLE = 16  # it may be put there, if that one is on the hole

ALL_OUT, NO_RESERVE, NO_TABLEAU = range(3)  # goals

# What the tree of piles holds for each: four links for `keys.py`, and four notes for `costs.py`.
UNDER, TOKEN, FIRST_OVER, NEXT, MET, STAMP, COST, SHAPE = range(8)
FIELDS = 8
