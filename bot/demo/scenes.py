"""The moments that the demo opens on, and what to try next in each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from bot.campaign.document import Campaign
from bot.rules.state import Character


@dataclass(frozen=True, slots=True)
class Progress:
    campaign: Campaign
    done: Counter[str]
    """The actions since the scene opened, by their tags."""

    def anyone(self, holds: Callable[[Character], object]) -> bool:
        return any(holds(each) for each in self.campaign.party.characters if not each.dead)

    def in_battle(self, tag: str, times: int = 1) -> bool:
        """Whether that has been done, or play has gone past the point of doing it."""
        return self.done[tag] >= times or bool(self.done["follow_orders"]) or not self.campaign.party.scene.battle


@dataclass(frozen=True, slots=True)
class Step:
    who: str
    words: str
    """What to tap is in bold, and what to type is code."""
    is_done: Callable[[Progress], object]


@dataclass(frozen=True, slots=True)
class Scene:
    opening: tuple[tuple[str, str], ...]
    dice: tuple[int, ...]
    """The faces that the opening rolls. After it, the dice are real."""
    steps: tuple[Step, ...]

    def next_step(self, progress: Progress) -> Step | None:
        return next((step for step in self.steps if not step.is_done(progress)), None)


PEOPLE = ("GM", "Kael", "Mira", "Oren")
THE_END = "That was the tour. Play on with any command: `/help` leads the way."

_PARTY = (
    ("GM", "/party create name:Skyfarers"),
    ("Kael", "/character create name:Kael hp:20 affinity:Fenil fhp:5 defense:2 focus:5"),
    ("Mira", "/character create name:Mira hp:14 affinity:Wava fhp:6 defense:1 con:3 evade:4"),
    ("Oren", "/character create name:Oren hp:25 affinity:Lumir armor:2 Wava attributes:DEX +3"),
    ("GM", "/party settings remind_after:24 deadline:48"),
    ("GM", "/party board"),
)
_CONTINUE = Step(
    "GM",
    "A 1 on a tension die has paused the rest. Tap **Continue the rest**.",
    lambda now: not now.campaign.party.scene.rest,
)


def _has_rested(now: Progress) -> object:
    treated = now.done["treat"] or not now.anyone(lambda each: each.wounds)
    return (
        treated or now.campaign.party.scene.rest or now.anyone(lambda each: each.attempts) or now.done["make_camp"] > 1
    )


RESCUE = Scene(
    opening=(
        *_PARTY,
        ("GM", "/tension add count:2"),
        ("GM", "/damage target:Kael amount:2d6+3 flux:Ivris"),
        ("GM", "/damage target:Mira amount:3d6 flux:Voltik note:The storm drake dives"),
    ),
    dice=(4, 2, 5, 3, 4),
    steps=(
        Step(
            "Kael",
            "Mira is down. Tap **Give Wava** until she has two dice.",
            lambda now: not now.anyone(lambda each: each.rescue),
        ),
        Step(
            "GM",
            "Going down left a wound. In the menu on her card, pick an effect, such as **Speed**.",
            lambda now: not now.anyone(lambda each: any(wound.effect is None for wound in each.wounds)),
        ),
        Step("GM", "Make camp: `/rest`", _has_rested),
        _CONTINUE,
        Step(
            "Mira",
            "The rest earned her a roll. Tap **Treat a wound**, then **Treat Minor**.",
            lambda now: not now.anyone(lambda each: each.attempts),
        ),
        Step(
            "GM",
            "Say the hit on Mira was a mistake. Send `/correct entry:9 amount:1d6`, then tap **Confirm**.",
            lambda now: now.done["correct"],
        ),
    ),
)

BATTLE = Scene(
    opening=(
        *_PARTY,
        ("GM", "/enemy add name:Cinder Drake hp:60 defense:2 evade:4 affinity:Ivris attack:2d6 Ivris group:Lair"),
        ("GM", "/enemy add name:Kobold hp:7 count:3 attack:1d4+1 group:Lair"),
        ("GM", "/condition add target:Oren name:Poison damage:2 lasts:2 rounds"),
        ("GM", "/battle start group:Lair"),
        ("Kael", "/attack target:Cinder Drake dice:2d6+3 name:Cleave"),
    ),
    dice=(5, 3),
    steps=(
        Step(
            "Mira",
            "Kael has struck. Your turn: `/attack target:Kobold 1 dice:1d8+2 Wava name:Tide lash`",
            lambda now: now.in_battle("attack"),
        ),
        Step(
            "GM",
            "Two attacks wait for you. On the round’s card, tap **Apply all**.",
            lambda now: now.in_battle("apply_attacks") or not now.campaign.party.pending,
        ),
        Step(
            "GM",
            "The kobolds strike back: `/attack target:Kael, Oren by:Kobolds`",
            lambda now: now.in_battle("attack", 2),
        ),
        Step("GM", "Tap **Next round**, and Oren’s poison bites.", lambda now: now.in_battle("next_round")),
        Step(
            "Kael",
            "Cleave is saved, so there is nothing to type. Tap **Attack**, then **Submit**.",
            lambda now: now.in_battle("attack", 3),
        ),
        Step(
            "GM",
            "The others go quiet. Tap **Skip a day**, twice: first a reminder comes, then the deadline.",
            lambda now: now.in_battle("follow_orders"),
        ),
    ),
)

JOURNEY = Scene(
    opening=(
        *_PARTY,
        ("GM", "/fall target:Oren height:7 m"),
        ("GM", "/wound add target:Oren effect:Speed name:Twisted ankle"),
        ("GM", "/fatigue target:party food:False"),
        ("GM", "/fatigue target:Mira sleep:False hungry_days:4 sleepless_days:4"),
        ("GM", "/tension add count:2"),
        ("GM", "/status"),
    ),
    dice=(4, 5, 3),
    steps=(
        Step("GM", "The food has run out. March on: `/time pass duration:2 days`", lambda now: now.done["pass_time"]),
        Step(
            "Kael",
            "The clock stopped when Mira collapsed. Tap **Care**.",
            lambda now: not now.anyone(lambda each: each.exhaustion and not each.exhaustion.cared_for),
        ),
        Step("GM", "An inn at last: `/rest when:Tonight inn:True help:6`", lambda now: now.done["make_camp"]),
        _CONTINUE,
        Step(
            "GM",
            "Oren’s player has gone quiet, with a wound to treat. Tap **Skip a day**, twice.",
            lambda now: not now.anyone(lambda each: each.attempts),
        ),
        Step(
            "Oren",
            "Back after days? `/recap`",
            lambda now: any(seat.recapped_after is not None for seat in now.campaign.seats.values()),
        ),
    ),
)

EMPTY = Scene(
    opening=(),
    dice=(),
    steps=(
        Step("GM", "Found a party: `/party create name:Skyfarers`", lambda now: now.campaign.gms),
        Step(
            "Kael",
            "Join it: `/character create name:Kael hp:20 affinity:Fenil`",
            lambda now: now.campaign.party.characters,
        ),
        Step("GM", "Land a hit: `/damage target:Kael amount:2d6+3 flux:Ivris`", lambda now: now.done["damage"]),
    ),
)

SCENES = {"rescue": RESCUE, "battle": BATTLE, "journey": JOURNEY, "empty": EMPTY}
