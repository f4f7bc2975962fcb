"""Positions for tests, typed with only the cards that matter."""

import json
import re
from collections import Counter
from pathlib import Path

import patience_widget as pw

DATA = Path(__file__).parent / "data"
PACK = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"]
WINS = {
    name: (win["seed"], " ".join(win["moves"]).split())
    for name, win in json.loads((DATA / "wins.json").read_text()).items()
}


def position(rules, *, base=None, rest="S", seen=False, **piles):
    """The cards not named lie at the bottom of the pile `rest`."""
    rules = pw.GAMES[rules] if isinstance(rules, str) else rules
    named = [card.strip("[]") for card in " ".join(piles.values()).split()]
    spare = Counter(PACK * rules.packs) - Counter(named)
    piles[rest] = f"{' '.join(spare.elements())} {piles.get(rest, '')}"
    if seen:
        piles["S"] = "[] " + piles.get("S", "")
    dealt = str(pw.Game(rules, 1).state).splitlines()
    lines = [line for line in dealt if line.startswith(("game:", "rules:"))]
    lines += [f"base: {base}"] if base else []
    return pw.State.parse("\n".join(lines + [f"{name}: {cards}" for name, cards in piles.items()]))


def suit_run(suit, ranks):
    return " ".join(rank + suit for rank in ranks)


def text(pile):
    return " ".join(map(str, pile))


def foundations(state):
    return sorted(text(pile) for pile in state.foundations if pile)


def legal(state):
    return {str(move) for move in state.legal_moves()}


def all_cards(state):
    piles = (state.stock, state.waste, state.reserve, *state.tableau, *state.cells)
    return Counter(str(card) for pile in (*piles, *state.foundations) for card in pile)


def stuck_canfield():
    """Only 5♠ is ever on top of the waste, and nothing takes it or any other card."""
    return position(
        "canfield", F1="AC", T1="9S", T2="9C", T3="JS", T4="JC", W="6S 7S 5S", R="7C", rest="R"
    )


def cards_out(state):
    """As the repr counts them."""
    return int(re.search(r"(\d+) out>", repr(state))[1])
