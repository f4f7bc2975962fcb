"""The named games, a row each. Files store changes from them, so none may change."""

from __future__ import annotations

from .cards import ACE
from .rules import RuleSet

_CANFIELD = RuleSet(
    name="canfield",
    gaps="reserve-or-tableau",
    last_cards="singly",
    bases_compulsory=True,
    win="reserve",
    scoring="casino",
)
_CLASSIC = RuleSet(name="canfield-classic", refill="reserve", build_on_base=False, scoring="casino")
_CORONA = RuleSet(
    name="corona",
    packs=2,
    reserve=0,
    piles=12,
    depth=3,
    deal_from="left",
    build="same-suit",
    direction="either",
    wrap=False,
    movable="card",
    turn=1,
    redeals=0,
    base_rank=ACE,
    bases_compulsory=True,
    foundations="up-and-down",
    lifts=True,
    layout="circle",
)
_VARIANT = RuleSet(movable="pile-or-card", refill="reserve", scoring="casino")
_KLONDIKE = RuleSet(
    name="klondike",
    reserve=0,
    piles=7,
    depth="staircase",
    face_down=True,
    wrap=False,
    gaps="kings",
    base_rank=ACE,
    take_back=True,
)
# Every card is dealt from the left, aces start the foundations, and nothing wraps.
_OPEN = RuleSet(
    reserve=0, piles=8, depth="all", deal_from="left", wrap=False, redeals=0, base_rank=ACE
)
_ONE_PASS = _KLONDIKE.replace(gaps="any", turn=1, redeals=0)
_DOUBLE_KLONDIKE = _KLONDIKE.replace(packs=2, piles=9, deal_from="left", turn=1)
_THREE_DEEP = _ONE_PASS.replace(depth=3, deal_from="left")
_ALBERT = _OPEN.replace(
    name="king-albert",
    reserve=7,
    reserve_piles=7,
    reserve_face_up=True,
    reserve_last=True,
    piles=9,
    depth="staircase",
    deal_pattern="tops-last",
    movable="card",
    take_back=True,
)
_YUKON = _OPEN.replace(
    name="yukon",
    piles=7,
    depth=(1, 6, 7, 8, 9, 10, 11),
    face_down=(0, 1, 2, 3, 4, 5, 6),
    movable="group",
    gaps="kings",
)
_SCORPION = _YUKON.replace(
    name="scorpion",
    depth=7,
    face_down=(3, 3, 3, 3, 0, 0, 0),
    deal_pattern="rows",
    build="same-suit",
    turn=1,
    turn_onto="piles",
    foundations="whole-suits",
)
_MOP = _OPEN.replace(
    name="mrs-mop",
    packs=2,
    piles=13,
    build="any-suit",
    together="same-suit",
    foundations="whole-suits",
)
_SPIDER = _MOP.replace(
    name="spider",
    piles=10,
    depth=(6, 5, 5, 6, 5, 5, 6, 5, 5, 6),
    face_down=True,
    turn=1,
    turn_onto="piles",
    turn_when="no-gaps",
)
_THIEVES = _OPEN.replace(
    name="forty-thieves", packs=2, piles=10, depth=4, build="same-suit", movable="card", turn=1
)
_STREETS = _THIEVES.replace(name="streets", build="alternate-colors")
_FREECELL = _OPEN.replace(name="freecell", cells=4, movable="supermove")
_TOWERS = _FREECELL.replace(build="same-suit", gaps="kings")
_ALLEYS = _OPEN.replace(
    name="streets-and-alleys", build="any-suit", movable="supermove", layout="castle"
)
_NO_GAPS = _OPEN.replace(build="same-suit", movable="card", gaps="nothing")
_FAN = _NO_GAPS.replace(
    name="fan",
    piles=18,
    depth=(*[3] * 17, 1),
    deal_pattern="tops-last",
    gaps="kings",
    layout="fans",
)
_LUCIE = _FAN.replace(name="la-belle-lucie", gaps="nothing", redeals=2, redeal_by="shuffling")
_UNBUILT = _NO_GAPS.replace(build="nothing")
_GOLF = _UNBUILT.replace(name="golf", piles=7, depth=5, turn=1, foundations="waste")
_HOLE = _UNBUILT.replace(wrap=True, foundations="hole")
FAMILIES = {
    "Canfields": (
        _CANFIELD,
        _CLASSIC,
        _CLASSIC.replace(name="canfield-strict", movable="pile", gaps="waste"),
        _VARIANT.replace(name="superior-canfield", reserve_face_up=True, refill=None),
        _VARIANT.replace(name="rainfall", turn=1, redeals=2),
        _VARIANT.replace(name="rainbow", build="any-suit", turn=1, redeals=0),
        _VARIANT.replace(
            name="storehouse", build="same-suit", turn=1, redeals=2, base_rank=2, bases_dealt=True
        ),
        _VARIANT.replace(
            name="chameleon", reserve=12, piles=3, build="any-suit", turn=1, redeals=0
        ),
        _VARIANT.replace(name="double-canfield", packs=2, piles=5),
        _VARIANT.replace(
            name="american-toad",
            packs=2,
            reserve=20,
            reserve_face_up=True,
            piles=8,
            build="same-suit",
            turn=1,
            redeals=1,
        ),
        _VARIANT.replace(
            name="variegated-canfield",
            packs=2,
            reserve_face_up=True,
            piles=5,
            wrap=False,
            redeals=2,
            base_rank=ACE,
            bases_dealt=True,
        ),
        RuleSet(
            name="duchess",
            reserve=12,
            reserve_piles=4,
            reserve_face_up=True,
            deal_from="left",
            movable="pile",
            gaps="reserve-or-tableau",
            turn=1,
            redeals=1,
            base_chosen=True,
            scoring="casino",
        ),
        _VARIANT.replace(
            name="eagle-wing",
            reserve_closed=True,
            piles=8,
            build="same-suit",
            movable="card",
            pile_limit=3,
            turn=1,
            redeals=2,
            layout="wings",
        ),
    ),
    "Coronas": (
        _CORONA,
        _CORONA.replace(name="corona-eight", duplicate_bases=False),
        _CORONA.replace(
            name="round-dozen",
            direction="down",
            refill="waste",
            bases_compulsory=False,
            foundations="up",
            lifts=False,
        ),
    ),
    "Klondikes": (
        _KLONDIKE,
        _KLONDIKE.replace(name="klondike-one", turn=1),
        _ONE_PASS.replace(name="thumb-and-pouch", build="other-suit"),
        _ONE_PASS.replace(
            name="whitehead",
            face_down=False,
            deal_pattern="tops-last",
            build="same-color",
            together="same-suit",
        ),
        _THREE_DEEP.replace(name="westcliff", piles=10, take_back=False),
        _KLONDIKE.replace(name="trigon", build="same-suit", turn=1, take_back=False),
        _DOUBLE_KLONDIKE.replace(name="gargantua", redeals=1),
        _DOUBLE_KLONDIKE.replace(name="double-klondike"),
        _THREE_DEEP.replace(name="easthaven", turn_onto="piles"),
        _THREE_DEEP.replace(name="gypsy", packs=2, piles=8, turn_onto="piles"),
    ),
    "Open Klondikes": (
        _ALBERT,
        _ALBERT.replace(
            name="raglan",
            reserve=6,
            reserve_piles=6,
            depth=(1, 2, 3, 4, 5, 6, 7, 7, 7),
            deal_pattern=None,
            bases_dealt=True,
        ),
        _OPEN.replace(
            name="somerset",
            piles=10,
            depth=(1, 2, 3, 4, 5, 6, 7, 8, 8, 8),
            movable="supermove",
            take_back=True,
        ),
        _ALBERT.replace(
            name="northwest-territory",
            reserve=16,
            reserve_piles=16,
            piles=8,
            face_down=True,
            deal_pattern=None,
            movable="run",
            gaps="kings",
        ),
        _ALBERT.replace(
            name="flower-garden",
            reserve=16,
            reserve_piles=16,
            piles=6,
            depth=6,
            deal_pattern=None,
            build="any-suit",
            take_back=False,
        ),
    ),
    "Yukons": (
        _YUKON,
        _YUKON.replace(name="russian-solitaire", build="same-suit"),
        _YUKON.replace(name="alaska", build="same-suit", direction="either"),
        _SCORPION,
        _SCORPION.replace(name="wasp", gaps="any"),
    ),
    "Spiders": (
        _SPIDER,
        _SPIDER.replace(name="spider-two", suits=2),
        _SPIDER.replace(name="spider-one", suits=1),
        _SPIDER.replace(name="spiderette", packs=1, piles=7, depth="staircase"),
        _SPIDER.replace(name="will-o-the-wisp", packs=1, piles=7, depth=3),
        _MOP.replace(
            name="simple-simon",
            packs=1,
            piles=10,
            depth=(8, 8, 8, 7, 6, 5, 4, 3, 2, 1),
            deal_pattern="tops-last",
            movable="supermove",
        ),
        _MOP,
    ),
    "Forty Thieves": (
        _THIEVES,
        _THIEVES.replace(name="forty-and-eight", piles=8, redeals=1),
        _THIEVES.replace(name="josephine", movable="run"),
        _THIEVES.replace(name="lucas", piles=13, movable="run"),
        _THIEVES.replace(name="limited", piles=12, depth=3),
        _STREETS.replace(name="maria", piles=9),
        _STREETS,
        _STREETS.replace(name="rank-and-file", face_down=True, movable="run"),
        _THIEVES.replace(name="diplomat", piles=8, build="any-suit"),
        _THIEVES.replace(
            name="congress", piles=8, depth=1, build="any-suit", refill="waste", layout="castle"
        ),
        _THIEVES.replace(
            name="fortunes-favor",
            packs=1,
            piles=12,
            depth=1,
            refill="waste",
            waste_refills=True,
            bases_dealt=True,
            layout="two-rows",
        ),
    ),
    "FreeCells": (
        _FREECELL,
        _FREECELL.replace(name="bakers-game", build="same-suit"),
        _TOWERS.replace(name="eight-off", cells=8, cells_dealt=(1, 0, 1, 0, 1, 0, 1, 0)),
        _TOWERS.replace(name="seahaven-towers", piles=10, cells_dealt=(0, 1, 1, 0)),
        _FREECELL.replace(name="forecell", cells_dealt=4, gaps="kings"),
    ),
    "Castles": (
        _ALLEYS.replace(name="beleaguered-castle", bases_dealt=True),
        _ALLEYS,
        _ALLEYS.replace(name="stronghold", cells=1),
        _ALLEYS.replace(name="siegecraft", cells=1, bases_dealt=True),
        _ALLEYS.replace(
            name="fortress", piles=10, build="same-suit", direction="either", movable="card"
        ),
        _OPEN.replace(name="canister", depth=(6, 6, 7, 7, 7, 7, 6, 6), build="any-suit"),
        _NO_GAPS.replace(
            name="bakers-dozen",
            piles=13,
            deal_pattern="backward",
            kings_sunk=True,
            build="any-suit",
        ),
        _OPEN.replace(name="castles-in-spain", piles=13, face_down=True, movable="supermove"),
        _NO_GAPS.replace(
            name="cruel",
            piles=12,
            redeals=None,
            redeal_by="gathering",
            bases_dealt=True,
            layout="two-rows",
        ),
        _NO_GAPS.replace(
            name="bisley", piles=12, direction="either", bases_dealt=True, foundations="up-and-down"
        ),
    ),
    "Fans": (
        _FAN,
        _LUCIE,
        _LUCIE.replace(name="trefoil", piles=16, depth=3, deal_pattern=None, bases_dealt=True),
        _FAN.replace(
            name="shamrocks", build="any-suit", direction="either", gaps="nothing", pile_limit=3
        ),
    ),
    "Golfs": (
        _GOLF,
        _GOLF.replace(
            name="tri-peaks", piles=28, depth=1, face_down=True, wrap=True, layout="peaks"
        ),
        _HOLE.replace(name="black-hole", piles=17, bases_dealt=True, layout="fans"),
        _HOLE.replace(name="all-in-a-row", piles=13, deal_pattern="ace-last"),
    ),
    "Others": (
        _UNBUILT.replace(
            name="pyramid",
            piles=28,
            depth=1,
            turn=1,
            redeals=2,
            stock_face_up=True,
            foundations="pairs",
            layout="pyramid",
        ),
        _UNBUILT.replace(
            name="aces-up",
            piles=4,
            depth=1,
            gaps="any",
            turn=1,
            turn_onto="piles",
            foundations="outranked",
        ),
        _UNBUILT.replace(
            name="montana", piles=52, depth=1, redeals=2, redeal_by="shuffling", mechanic="grid"
        ),
        _UNBUILT.replace(name="accordion", piles=52, depth=1, mechanic="accordion"),
        _OPEN.replace(
            name="calculation",
            piles=4,
            depth=0,
            build="anything",
            movable="nothing",
            turn=1,
            turn_when="waste-empty",
            bases_dealt=True,
            foundations="steps",
        ),
        _UNBUILT.replace(name="clock", piles=13, face_down=True, layout="circle", mechanic="clock"),
    ),
}
