"""Where a game's places lie on the table, in units of a hundredth of a card's width."""
