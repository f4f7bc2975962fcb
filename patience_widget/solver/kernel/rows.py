"""How the general search numbers its rows of cards. A game that lacks a pile leaves it empty."""

STOCK, WASTE, RESERVE, TABLEAU = range(4)
ROOM = 256  # for the cards of one row
RUNS, BUILDS = 1, 2  # of a card and one under it: they move together; it may be put there
