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
FOLLOWS = 32  # that one is the next higher card of its suit

ALL_OUT, NO_RESERVE, NO_TABLEAU = range(3)  # goals

# What the tree of piles holds for each: four links for `keys.py`, and four notes for `costs.py`.
UNDER, TOKEN, FIRST_OVER, NEXT, MET, STAMP, COST, SHAPE = range(8)
FIELDS = 8

# In the search for shortcuts
DEAL = -1  # as a step or a move: a row from the stock
TOO_LONG = 1 << 20  # the length of a line that cannot be played
# An estimate is a sum of these.
MOVE = 1  # a move that is still needed
WRONG = 1 << 10  # a card that is not where it is wanted
LOOSE = 1 << 20  # such a card that is not yet built on another
TURN = 1 << 30  # a turn that is still needed
