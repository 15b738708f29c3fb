"""The moments that the demo opens on, and what to try next in each."""

from collections import Counter
from collections.abc import Callable, Set
from dataclasses import dataclass

from bot.campaign.document import Campaign
from bot.rules.combat import battle, enemies_turn
from bot.rules.state import Character


@dataclass(frozen=True, slots=True)
class Progress:
    """How far play has come, from which the guide tells which of its steps are behind."""

    campaign: Campaign
    done: Counter[str]
    """The actions since the scene opened, by their tags."""
    standing: Set[int] = frozenset()
    """The entries that have not been undone."""

    def holds(self, name: str, test: Callable[[Character], object]) -> bool:
        """Whether the character of that name is alive, and passes the test."""
        living = (character for character in self.campaign.party.characters if not character.dead)
        return any(test(character) for character in living if character.name == name)

    def is_past(self, tag: str, times: int = 1) -> bool:
        """Whether an action of the battle has been done so often, or play has gone past the point of doing it."""
        if self.done[tag] >= times or self.done["follow_orders"]:
            return True
        party = self.campaign.party
        anyone_stands = any(character.is_standing for character in party.characters)
        battle_goes_on = party.scene.battle and party.standing_enemies and anyone_stands
        return not battle_goes_on

    @property
    def is_held_up(self) -> bool:
        """Whether a battle or a paused rest is in the way of time and rests."""
        return bool(self.campaign.party.scene.battle or self.campaign.party.scene.rest)


@dataclass(frozen=True, slots=True)
class TourStep:
    """One thing that the guide asks someone to try."""

    who: str
    words: str
    """What to tap is in bold, and what to type is code."""
    is_done: Callable[[Progress], object]
    """Whether it has been done, or no longer makes sense."""
    needs_them_awake: bool = False

    def is_due(self, now: Progress) -> bool:
        """Whether it is still to do, and can be done."""
        if self.is_done(now):
            return False
        if self.needs_them_awake:
            return now.holds(self.who, lambda character: character.is_standing)
        return True


@dataclass(frozen=True, slots=True)
class Scene:
    """A moment of play, and a tour from there."""

    opening: tuple[tuple[str, str], ...]
    """Who types which command, to set the scene."""
    dice: tuple[int, ...]
    """The faces that the opening rolls. After it, the dice are real."""
    steps: tuple[TourStep, ...]


PEOPLE = ("GM", "Kael", "Mira", "Oren", "Sefa")
THE_END = "That was the tour. Play on with any command: `/help` leads the way."

_PARTY = (
    ("GM", "/party create name:Skyfarers"),
    ("Kael", "/character create name:Kael hp:20 affinity:Fenil fhp:5 defense:2 focus:5 attributes:DEX +1"),
    ("Mira", "/character create name:Mira hp:14 affinity:Wava fhp:6 defense:1 con:3 evade:4 attributes:DEX +2"),
    ("Oren", "/character create name:Oren hp:25 affinity:Lumir armor:2 Wava attributes:DEX +3"),
    ("GM", "/party settings remind_after:24 deadline:48"),
    ("GM", "/party board"),
)
_CONTINUE = TourStep(
    "GM",
    "A 1 on a tension die has paused the rest. Tap **Continue the rest**.",
    lambda now: not now.campaign.party.scene.rest,
)
_THE_HIT_ON_MIRA = 9
"""The number of that entry, which is the last of the rescue's opening."""


def _has_both_potions(character: Character) -> bool:
    return any(item.name == "Potion" and item.count == 2 for item in character.items)


RESCUE = Scene(
    opening=(
        *_PARTY,
        ("GM", "/tension add count:2"),
        ("GM", "/damage target:Kael amount:2d6+3 flux:Ivris"),
        ("GM", "/damage target:Mira amount:3d6 flux:Voltik note:The storm drake dives"),
    ),
    dice=(4, 2, 5, 3, 4),
    steps=(
        TourStep(
            "Kael",
            "Mira is down. Tap **Give Wava** until she has two dice.",
            lambda now: not now.holds("Mira", lambda mira: mira.rescue),
            needs_them_awake=True,
        ),
        TourStep(
            "GM",
            "Going down left Mira a wound. In the menu on her card, pick an effect, such as **Speed**.",
            lambda now: not now.holds("Mira", lambda mira: any(wound.effect is None for wound in mira.wounds)),
        ),
        TourStep("GM", "Make camp: `/rest`", lambda now: now.done["make_camp"] or now.is_held_up),
        _CONTINUE,
        TourStep(
            "Mira",
            "The rest earned her a roll. Tap **Treat a wound**, then **Treat Minor**.",
            lambda now: now.is_held_up or not now.holds("Mira", lambda mira: mira.attempts),
            needs_them_awake=True,
        ),
        TourStep(
            "GM",
            "Say the hit on Mira was a mistake. Its ⋯ menu has Correct, or send "
            f"`/correct entry:{_THE_HIT_ON_MIRA} amount:1d6`",
            lambda now: now.done["correct"] or now.campaign.proposals or _THE_HIT_ON_MIRA not in now.standing,
        ),
        TourStep(
            "GM",
            "The preview says all that would change. Tap **Confirm**.",
            lambda now: now.done["correct"] or not now.campaign.proposals,
        ),
        TourStep(
            "Sefa",
            "A newcomer arrives. Tap **Pins**, then **Join**, and fill in the form.",
            lambda now: now.done["create_character"] or not (now.campaign.board and now.campaign.settings.joining),
        ),
    ),
)

BATTLE = Scene(
    opening=(
        *_PARTY,
        ("Kael", "/skill add name:Cleave cost:1 any damage:2d6+3"),
        ("Kael", "/item add name:Potion count:2 heal:2d4 THP"),
        ("Mira", "/skill add name:Tide lash cost:1 any damage:1d8+2 Wava"),
        ("Mira", "/skill add name:Ward cost:2 Wava defense:3 lasts:2 rounds"),
        ("Oren", "/skill add name:Searing light cost:1 any damage:1d6 Lumir round_damage:2 lasts:2 rounds"),
        ("GM", "/enemy add name:Cinder Drake hp:60 defense:2 affinity:Ivris group:Lair"),
        ("GM", "/skill add owner:Cinder Drake name:Breath damage:1d4+3 Ivris save:DEX 14 targets:enemies"),
        ("GM", "/skill add owner:Cinder Drake name:Breath cost:recharge 5-6"),
        ("GM", "/skill add owner:Cinder Drake name:Bite damage:1d6 heal:2 HP"),
        ("GM", "/skill add owner:Cinder Drake name:Claw damage:1d4"),
        ("GM", "/skill add owner:Cinder Drake name:Maul then:Bite, Claw, Claw"),
        ("GM", "/skill add owner:Cinder Drake name:Glare save:CON 12 condition:Stunned lasts:save ends"),
        ("GM", "/enemy add name:Kobold hp:7 count:3 attack:1d4+1 group:Lair"),
        ("GM", "/condition add target:Oren name:Poison damage:2 lasts:2 rounds"),
        ("GM", "/battle start group:Lair"),
        ("Kael", "/use name:Cleave"),
    ),
    dice=(4, 4, 1, 2, 6, 5, 3),
    steps=(
        TourStep(
            "Mira",
            "Kael has struck. Your turn: tap **Roll Flux**, then **Tide lash** on your panel, then **Done**.",
            lambda now: now.is_past("next_round") or now.holds("Mira", lambda mira: mira.hand.done),
            needs_them_awake=True,
        ),
        TourStep(
            "GM",
            "Their turn. Tap **Enemies attack**, look over the plan, then tap **Attack as planned**.",
            lambda now: now.is_past("enemies_attack") or not enemies_turn.yet_to_act(now.campaign.party),
        ),
        TourStep("GM", "Tap **Next round**, and conditions such as poison act.", lambda now: now.is_past("next_round")),
        TourStep(
            "Kael",
            "Items are on the panel too. Tap **Roll Flux**, then **Potion**.",
            lambda now: now.is_past("next_round", 2) or not now.holds("Kael", _has_both_potions),
            needs_them_awake=True,
        ),
        TourStep(
            "GM",
            "The others go quiet. Tap **Skip a day**, twice: first a reminder comes, then the deadline.",
            lambda now: now.is_past("follow_orders") or not battle.unfinished(now.campaign.party),
        ),
    ),
)

JOURNEY = Scene(
    opening=(
        *_PARTY,
        ("GM", "/fall target:Oren height:7 m"),
        ("GM", "/wound add target:Oren effect:Speed name:Twisted ankle"),
        ("GM", "/fatigue target:Mira sleep:False hungry_days:4 sleepless_days:4"),
        ("GM", "/tension add count:2"),
        ("GM", "/rations set:4"),
        ("GM", "/status"),
    ),
    dice=(4, 5, 3),
    steps=(
        TourStep(
            "GM",
            "A long road, on little food. March on: `/time pass duration:3 days`",
            lambda now: now.done["pass_time"] or now.is_held_up or now.campaign.asked_journey,
        ),
        TourStep(
            "GM",
            "Camps would heal Oren, but there is no time to lose. Tap **No rest**.",
            lambda now: now.done["pass_time"] or now.is_held_up or not now.campaign.asked_journey,
        ),
        TourStep(
            "Kael",
            "The clock stopped when Mira collapsed. Tap **Care**.",
            lambda now: not now.holds("Mira", lambda mira: mira.exhaustion and not mira.exhaustion.cared_for),
            needs_them_awake=True,
        ),
        TourStep(
            "GM",
            "An inn at last: `/rest when:Tonight inn:True help:6`",
            lambda now: now.done["make_camp"] or now.is_held_up,
        ),
        _CONTINUE,
        TourStep(
            "GM",
            "Oren’s player has gone quiet, with a wound to treat. Tap **Skip a day**, twice.",
            lambda now: not any(key.startswith("treatment") for key in now.campaign.waits_began),
        ),
        TourStep(
            "Oren",
            "Back after days? Tap **Pins**, then **Catch up**.",
            lambda now: not now.campaign.board or any(seat.seen for seat in now.campaign.seats.values()),
        ),
    ),
)

EMPTY = Scene(
    opening=(),
    dice=(),
    steps=(
        TourStep("GM", "Found a party: `/party create name:Skyfarers`", lambda now: now.campaign.gms),
        TourStep("Kael", "Tap **Join**, and fill in the form.", lambda now: now.campaign.party.characters),
        TourStep("GM", "Land a hit: `/damage target:party amount:2d6+3 flux:Ivris`", lambda now: now.done["damage"]),
    ),
)

SCENES = {"rescue": RESCUE, "battle": BATTLE, "journey": JOURNEY, "empty": EMPTY}
