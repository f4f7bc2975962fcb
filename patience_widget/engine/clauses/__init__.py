"""Each rule of play, stated once: the moves it covers, its test, and its words."""
