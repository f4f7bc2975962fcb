"""A search over the engine with no prunings, and small positions for it to decide."""

import patience_widget as pw

from .positions import PACK


def _key(state):
    """Piles are in no order, unless the rules could tell them apart."""
    rules = state.rules
    if (
        rules.mechanic
        or rules.turn_onto == "piles"
        or rules.redeal_by == "gathering"
        or rules.layout in ("pyramid", "peaks")
    ):
        piles = state.tableau, [state.hidden(f"T{n + 1}") for n in range(rules.piles)]
        piles = tuple(zip(*piles, strict=True))
    else:
        piles = tuple(
            sorted((pile, state.hidden(f"T{n + 1}")) for n, pile in enumerate(state.tableau))
        )
    reserves = tuple(
        state.pile(f"R{n + 1}") for n in range(rules.reserve_piles * bool(rules.reserve))
    )
    out = tuple(
        (len(pile), pile[-1:] * (rules.foundations == "hole")) for pile in state.foundations
    )
    waste = state.waste[-1:] if rules.foundations == "waste" else state.waste
    return (
        state.stock,
        waste,
        reserves,
        out,
        state.base_rank,
        state.redeals_left,
        piles,
        tuple(sorted(state.cells)),
    )


def can_win(start, limit=4000):
    """True, False, or None if there are too many positions."""
    waiting, known = [start], set()
    while waiting:
        state = waiting.pop()
        if state.is_won:
            return True
        key = _key(state)
        if key not in known:
            known.add(key)
            if len(known) > limit:
                return None
            moves = sorted(state.legal_moves(), key=lambda move: move.target[0] == "F")
            waiting += map(state.after, moves)
    return False


def endgame(rules, dice, cards):
    """A position with about `cards` cards left, laid out at random."""
    dealt = pw.Game(rules, dice.randrange(1000)).state
    header = [line for line in str(dealt).splitlines() if line[0].islower()]
    piles, left = {}, []
    per_suit = len(dealt.foundations) // 4
    for number, suit in enumerate("CSHD"):
        ranks = [card for card in PACK if card[1] == suit]
        upward = ranks[dealt.base_rank - 1 :] + ranks[: dealt.base_rank - 1]
        for copy in range(rules.packs):
            missing = min(dice.randint(0, 2 * cards // (4 * rules.packs) + 1), 13)
            if rules.foundations == "up":
                low, place = 13 - missing, number * per_suit + copy
                piles[f"F{place + 1}"], rest = upward[:low], upward[low:]
            elif rules.duplicate_bases:
                low, place = dice.randint(0, 13 - missing), number * rules.packs + copy
                piles[f"F{place + 1}"], rest = upward[:low], upward[low : low + missing]
                piles[f"F{place + 1 + 4 * rules.packs}"] = upward[low + missing :][::-1]
            else:
                run = upward[:: 1 - 2 * copy]
                piles[f"F{number + 1 + 4 * copy}"], rest = run[: 13 - missing], run[13 - missing :]
            left += rest
    dice.shuffle(left)
    names = [f"T{n + 1}" for n in range(rules.piles)]
    for name in names:
        piles[name] = [left.pop()] if left else []
    spare = ["R"] * bool(rules.reserve) * 2 + ["S", "S", "W"] * bool(dealt.stock or dealt.waste)
    spare += names if rules.depth != 1 or not spare else []
    for card in left:
        piles.setdefault(dice.choice(spare), []).append(card)
    return pw.State.parse(
        "\n".join(header + [f"{name}: {' '.join(p)}" for name, p in piles.items()])
    )
