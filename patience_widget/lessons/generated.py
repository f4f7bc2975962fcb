"""A lesson for any game, made from its rules."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from ..engine.compiler import table_for
from ..engine.dealing import dealing_stages, numbered_deal
from ..engine.description import Table
from ..engine.effects import due_shift
from ..engine.errors import counted
from ..engine.games import title
from ..engine.pile_spec import IN_PLAY
from ..engine.position import Position
from ..formats.notation import line_text
from ..play.rules import Rules, public_rules
from ..play.state import state_of
from ..words.deal_passages import deal_passages, goal_passage
from ..words.narration import early_goal, goal_words
from ..words.rules_text import guide
from .exercise import reflowed
from .lesson import Lesson
from .step import Step
from .topics import building, discards, foundations, runs, spaces, special, stock
from .topics.draft import Draft, Page, Topic
from .topics.ending import ending
from .topics.sketch import Sketch, Unfit

_FUSSY_TRIES, _TRIES, _DEALS = 25, 50, 100
_ENDING = 8  # cards
# Words that the goal may use before any step has shown them.
_TERMS = {
    "reserve": "The reserve is some cards that the deal sets aside.",
    "foundation": "A foundation is a pile where finished cards go.",
    "waste": "The waste is a face-up pile that you play cards onto.",
}
_LAST_TASKS: dict[str | None, str] = {
    "whole-suits": "Finish the last suit",
    "pairs": "Discard the cards that are left",
    "clock": "Put the last cards in their places",
}
# In the order of teaching. Each returns None in a game that lacks its rule.
_TOPICS: tuple[Topic, ...] = (
    foundations.choosing_the_base,
    foundations.starting,
    foundations.going_up,
    foundations.round_the_corner,
    foundations.going_down,
    foundations.made_for_you,
    foundations.second_base,
    foundations.either_foundation,
    foundations.in_steps,
    foundations.counting_round,
    discards.one_up_or_down,
    discards.ace_and_king,
    discards.pairs,
    discards.alone,
    discards.outranked,
    discards.aces_high,
    discards.covered,
    building.building,
    building.building_anyhow,
    building.staying_put,
    building.changing_direction,
    building.the_corner,
    building.not_on_a_base,
    building.full_pile,
    building.face_down,
    runs.groups,
    spaces.reserve,
    spaces.cells,
    spaces.refilling,
    spaces.closed_reserve,
    runs.runs,
    spaces.gaps,
    runs.one_at_a_time,
    runs.whole_piles,
    runs.room_to_move,
    foundations.lifting,
    foundations.no_way_back,
    foundations.taking_back,
    discards.whole_suit,
    discards.fresh_start,
    stock.turning,
    discards.pairing_the_stock,
    stock.waste_first,
    stock.waste_refilling,
    stock.dealing_a_row,
    stock.no_gaps,
    stock.last_cards,
    stock.redealing,
    stock.last_pass,
    stock.gathering,
)
_SPECIAL_TOPICS: dict[str | None, tuple[Topic, ...]] = {
    "grid": (special.next_in_suit, special.starting_a_row, special.dead_gaps, special.reshuffling),
    "accordion": (special.next_door, special.three_back),
    "clock": (special.first_hour, special.next_hours),
}


def generated_lesson(rules: Rules) -> Lesson:
    """The deal, a step for each rule, and an ending to win. The same rules give the same lesson."""
    return _lesson(table_for(rules))


@lru_cache(maxsize=32)
def _lesson(table: Table) -> Lesson:
    steps = [page.step for page in pages(table)]
    return Lesson(f"Learn {title(table.rules)}", steps, game=public_rules(table.rules))


def pages(table: Table) -> list[Page]:
    """Each step, with the passages of the rules text that it teaches."""
    number, dealt = _plain_deal(table)
    topics = _SPECIAL_TOPICS.get(table.mechanic, _TOPICS)
    shown = [page for topic in topics if (page := _shown(topic, dealt))]
    told = _told(table, number, {rule for page in shown for rule in page.rules})
    return [*_opening(number, dealt), *shown, *told, _ending(number, dealt)]


def _plain_deal(table: Table) -> tuple[int, Position]:
    """One with no compulsory move, whose base cards show how foundations go round the corner."""
    for number in range(1, _DEALS):
        dealt = numbered_deal(table.rules, number)
        high_base = table.base_rank or table.base_chosen or 0 < table.ranks - dealt.base_rank < 3
        to_middle = table.mechanic == "clock" and dealt.piles[table.tableau[-1]][-1].rank > 10
        if high_base and not (due_shift(dealt) or to_middle):
            break
    return number, dealt


def _opening(number: int, dealt: Position) -> Iterator[Page]:
    table = dealt.table
    aim, (pack, *deal) = goal_passage(table).text, (each.text for each in deal_passages(table))
    terms = " ".join(meaning for term, meaning in _TERMS.items() if term in aim)
    packs = pack.removesuffix(", shuffled.").replace("1 pack", "one pack")
    packs = packs.replace("2 packs", "two packs")
    text = f"""{title(table.rules)} is played with {packs}. This is how you win:

        {aim}

        {terms}

        First, watch the deal. Press Next."""
    yield Page(Step(reflowed(text), title="The aim", seed=number, dealt=0), (aim, pack))
    text = " ".join(deal).replace("The tableau has", "The tableau, where you play, has")
    if table.cells:
        text = f"There is room to park cards in {counted(len(table.cells), 'cell')}. {text}"
    text += "\n\nNext come the rules, one at a time. The cards that matter will be lit up."
    cards = len(dealing_stages(dealt)) - 1
    yield Page(Step(text, title="The deal", dealt=cards), tuple(deal))


def _shown(topic: Topic, dealt: Position) -> Page | None:
    dice = random.Random(topic.__name__)
    for attempt in range(_TRIES):
        with suppress(Unfit):
            return topic(Draft(dealt, dice, fussy=attempt < _FUSSY_TRIES))
    return None


def _told(table: Table, number: int, shown: set[str]) -> Iterator[Page]:
    """Some house rules leave no position that can show a rule. It is then only stated."""
    for section in guide(table)[2:]:
        if rest := [each for each in section.passages if not (each.obvious or each.text in shown)]:
            if rest[0].text.startswith(("It ", "Its ", "After that")):  # it leans on the one before
                rest = [each for each in section.passages if not each.obvious]
            rules = tuple(each.text for each in rest)
            lit = dict.fromkeys(table.names[place] for each in rest for place in each.places)
            heading = f"{section.title}: good to know"
            step = Step(" ".join(rules), title=heading, seed=number, highlight=" ".join(lit))
            yield Page(step, rules)


def _last_task(table: Table) -> str:
    if piles := early_goal(table):
        return f"Empty {piles}"
    kind = table.mechanic or table.removes
    if table.to_clear != IN_PLAY or (kind and kind not in _LAST_TASKS):
        return goal_words(table).to_do
    where = "the foundations" if table.hole is None else table.spoken(table.hole)
    return _LAST_TASKS.get(kind, f"Get the cards that are left onto {where}")


def _ending(number: int, dealt: Position) -> Page:
    table, dice = dealt.table, random.Random("ending")
    advice = "This time the moves are up to you. Take your time, and look before you start."
    if table.mechanic == "clock":
        advice = "Follow the cards, and see it through."
    # Each failure makes the next ending a little smaller.
    for attempt in range(3 * _TRIES):
        with suppress(Unfit):
            size = max(_ENDING - max(attempt - _TRIES, 0) // 12, 1)
            start, way = ending(Sketch(dealt, dice, fussy=attempt < _TRIES), size)
            step = Step(
                f"This game is nearly over, and you can win it. {_last_task(table)}.\n\n{advice}",
                title="Win the game",
                position=state_of(start),
                goal="win",
                solution=line_text(table, way),
                success="You won that ending.",
            )
            return Page(step, ())
    text = "No short ending to win was found for these rules, so here is a whole deal to explore."
    return Page(Step(text, title="Try a deal", seed=number), ())
