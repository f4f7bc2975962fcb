"""When the stock may be turned and redealt, and the piles that take no card."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..description import Shift, Table
from ..errors import counted
from ..pile_spec import KINDS
from ..position import Position
from .clause import Clause, receivers


def stock_clauses(table: Table) -> Iterator[Clause]:
    yield from _turns(table)
    yield from _redeals(table)
    stocks, wastes = table.of("stock"), table.of("waste")
    if table.removes == "pairs":
        if table.shows_next:
            sentence = "a card leaves the stock only in a pair, or by being turned"
            yield Clause(sentence, stocks, table.foundations)
        else:
            yield Clause(_only_turned(table), stocks, table.everywhere, obvious=True)
            yield Clause(_only_turned(table), table.everywhere, stocks, obvious=True)
        return
    closed_wastes = [place for place in wastes if place != table.hole]
    for sentence, sources, targets in (
        (_only_turned(table), stocks * bool(table.turn), receivers(table)),
        (
            f"only the stock is turned onto the {table.words.waste}",
            table.of(*KINDS[1:]),
            closed_wastes,
        ),
        ("cards are never put back on the stock", table.of(*KINDS[2:]), stocks),
    ):
        yield Clause(sentence, sources, targets, obvious=True)
    closed = table.grouped(lambda spec: spec.kind in KINDS[2:] and not spec.receives and spec.kind)
    if table.mechanic in ("grid", "accordion"):
        del closed["tableau"]
    for kind, targets in closed.items():
        yield Clause(
            f"nothing is ever put on the {kind}",
            table.everywhere,
            targets,
            obvious=bool(table.mechanic),
        )


def _only_turned(table: Table) -> str:
    if table.turns_onto == "tableau":
        return f"cards leave the stock only by being dealt onto the {table.words.pile}s"
    return f"cards leave the stock only by being turned onto the {table.words.waste}"


def _of_move(
    move: Shift, sentence: str, test: Callable[[Position], object], obvious: bool = False
) -> Clause:
    def allows(position: Position, shift: Shift) -> bool:
        return bool(test(position))

    return Clause(sentence, move[:1], move[1:2], allows, obvious=obvious, of_stock=True)


def _turns(table: Table) -> Iterator[Clause]:
    if not (turn := table.turn):
        return
    yield _of_move(turn, "the stock is turned until it is empty", lambda now: now.stock, True)
    if table.turn_needs == "no-gaps":
        next_turn = "a row is dealt" if table.waste is None else "the stock is turned"
        sentence = f"every {table.words.gap} must be filled before {next_turn}"
        yield _of_move(turn, sentence, lambda now: all(now.piles[at] for at in table.tableau))
    if table.turn_needs == "waste-empty":
        sentence = f"the {table.words.waste} must be played before the stock is turned again"
        yield _of_move(turn, sentence, lambda now: not now.waste)
    if table.base_chosen:
        sentence = "the stock is turned only once the base card is chosen"
        yield _of_move(turn, sentence, lambda now: now.base_rank)


def _redeals(table: Table) -> Iterator[Clause]:
    if not (redeal := table.redeal):
        return
    if (redeals := table.redeals) is not None:
        sentence = f"this game allows {counted(redeals, 'redeal') if redeals else 'no redeal'}"
        yield _of_move(redeal, sentence, lambda now: now.redeals_left != 0)
    if table.gathers:
        sentence = "a redeal needs cards to pick up"
        yield _of_move(
            redeal, sentence, lambda now: now.cards_left() and now.held(table.tableau), True
        )
    else:
        sentence = f"the {table.words.waste} is turned over only when the stock is empty"
        yield _of_move(redeal, sentence, lambda now: not now.stock, redeals == 0)
