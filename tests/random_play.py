"""A seeded table of people who type any command and press any button."""

import random

NAMES = ("Kael", "Mira", "Oren", "party", "Kael, Mira", "enemies", "Goblin 1", "Goblins")
FLUX = ("Ivris", "Wava", "Voltik", "Fenil", "Nirum", "Lumir")
BOOL = (True, False)
SEVERITIES = ("Minor", "Major", "Severe")
HOUSE_RULES = (
    b"rest.heal_percent = 35\nwounds.max_hp_loss_percent = [50, 60, 70, 80]",
    b'tension.pool_size = 3\ntension.roll = "whole pool"\nwounds.effect_on_collapse = "rolled"',
    b"fatigue.exhausted_at = 3\nrest.block_hours = 4\nrescue.dice = 3",
)

# Each option is picked from its values. None leaves it out.
COMMANDS = [
    *[("damage", {"target": NAMES, "amount": ("2d6", "25", "1d4-3"), "flux": (None, *FLUX), "type": (None, "Direct")})]
    * 4,
    ("heal", {"target": NAMES, "amount": ("1d8", "full"), "pool": ("HP", "FHP", "THP")}),
    ("stabilize", {"target": NAMES, "by": (None, "potion", "potion")}),
    ("wound add", {"target": NAMES, "effect": (None, "Random", "Max HP", "Max FHP"), "kind": (None, "Trauma")}),
    ("wound edit", {"target": NAMES, "severity": SEVERITIES, "effect": ("Random", "Max HP")}),
    ("wound remove", {"target": NAMES, "severity": SEVERITIES}),
    ("wound treat", {"character": NAMES[:3], "severity": SEVERITIES, "help": (0, 10)}),
    ("rest", {"hours": (None, 2, 12), "danger": (0, 0, 3), "thp": (0, 3), "when": (None, "Tonight")}),
    ("rest", {"nights": (2, 5), "inn": BOOL, "danger": (0, 1), "help": (0, 6), "without": (None, "Oren")}),
    ("tension add", {"count": (1, 4)}),
    ("time pass", {"duration": ("90 min", "1 day", "1 week")}),
    ("time set", {"day": (1, 9), "hour": ("dawn", "23:30")}),
    ("fatigue", {"target": NAMES, "food": BOOL, "sleep": BOOL, "hungry_days": (None, None, 9)}),
    ("rations", {"add": (1, 2, 8)}),
    ("fall", {"target": NAMES, "height": ("1", "5", "10")}),
    ("kill", {"target": ("Oren", "Goblin 2")}),
    *[("revive", {"target": NAMES[:3]})] * 2,
    ("check", {"character": NAMES[:3], "attribute": ("con", "dex"), "secret": BOOL}),
    ("flux roll", {"character": NAMES[:3]}),
    ("flux spend", {"character": NAMES[:3], "dice": FLUX}),
    ("roll", {"dice": ("2d6",), "secret": BOOL}),
    ("battle start", {}),
    ("battle next", {}),
    *[("battle end", {"keep": BOOL})] * 2,
    ("enemy add", {"name": ("Goblin",), "hp": (7, 30), "count": (2,), "armor": ("1 wava",), "affinity": FLUX}),
    (
        "character edit",
        {"character": NAMES[:3], "hp": (None, 3, 30), "fhp": (None, 0, 9), "away": (False, False, True)},
    ),
    ("character edit", {"character": NAMES[:3], "current_hp": (0, 1)}),
    ("party rules", {"file": [("rules.toml", toml) for toml in HOUSE_RULES]}),
    ("character remove", {"character": ("Oren",)}),
    *[("character create", {"name": ("Oren",), "hp": (25,), "affinity": FLUX})] * 2,
    *[("attack", {"target": NAMES, "by": NAMES, "dice": (None, "2d6", "3d6 Ivris"), "name": (None, "Cleave")})] * 2,
    ("condition add", {"target": NAMES, "name": ("Ward",), "defense": (None, 3), "lasts": (None, "2 rounds", "3 h")}),
    (
        "condition add",
        {"target": NAMES, "name": ("Poison",), "damage": ("1d4",), "evade": (0, 9), "lasts": ("battle",)},
    ),
    ("condition remove", {"target": NAMES, "name": ("Ward", "Poison")}),
    ("enemy add", {"name": ("Bat",), "hp_dice": ("2d4",), "evade": (8,), "group": ("Cave",)}),
    ("enemy reveal", {"target": ("Cave",)}),
    ("character orders", {"character": NAMES[:3], "attack": ("Cleave", "none"), "give": BOOL}),
    (
        "skill add",
        {
            "owner": NAMES,
            "name": ("Sting",),
            "cost": (None, "1 any"),
            "damage": ("1d6",),
            "save": (None, "DEX 12"),
            "evade": (None, -2),
        },
    ),
    (
        "item add",
        {"owner": NAMES, "name": ("Salts",), "count": (2,), "wakes": BOOL, "heal": ("1d4",), "test": (None, "CON 8")},
    ),
    (
        "skill add",
        {
            "owner": NAMES,
            "name": ("Sting",),
            "damage": ("1d6+CON",),
            "heal": (None, "2 HP"),
            "targets": ("2 enemies", "enemies", "none"),
            "stuns": (None, True),
            "lasts": ("1 round",),
        },
    ),
    ("item add", {"owner": NAMES, "name": ("Salts",), "targets": ("allies", "me", "none"), "reusable": BOOL}),
    (
        "skill add",
        {
            "owner": NAMES,
            "name": ("Flurry",),
            "then": ("Sting, Sting",),
            "cost": ("recharge 4-6", "once a rest", "1 any, 2 a battle"),
            "wounds": BOOL,
        },
    ),
    ("use", {"by": NAMES, "name": ("Flurry",), "target": (None, *NAMES)}),
    ("item give", {"owner": NAMES[:3], "name": ("Salts",), "to": NAMES[:3]}),
    ("condition add", {"target": NAMES, "name": ("Rage",), "bonus": ("+1d4", "-2"), "lasts": ("2 rounds",)}),
    *[("use", {"by": NAMES, "name": (None, "Sting", "Salts"), "target": (None, None, *NAMES)})] * 3,
    ("status", {}),
    ("recap", {}),
    ("log", {}),
]


class RandomPlay:
    def __init__(self, world, seed, *, undoing=False):
        self.undoing = undoing
        self.without = ()
        """The labels of buttons that are never pressed."""
        self.world, self.chance, self.cards = world, random.Random(seed), []

    async def move(self):
        pick, world = self.chance.choice, self.world
        self.cards = [card for card in self.cards if self._controls(card)][-4:]
        if self.undoing and self.chance.random() < 0.12:
            entry = self.chance.choice([None, max(5, await world.last_entry() - self.chance.randrange(8))])
            command, change = pick([("undo", {}), ("undo", {}), ("correct", {"amount": pick(["1", "30"])})])
            answer = await world.gm.tries(command, **change, **{"entry": entry} if entry else {})
            answer = await world.gm.confirms(answer)
        elif self.chance.random() < 0.04:
            answer = await pick([world.kael, world.mira]).tries("attack", target=pick(NAMES), dice="2d6")
        elif self.cards and self.chance.random() < 0.4:
            card = pick(self.cards)
            control = pick(self._controls(card))
            values = [pick(control["options"])["value"]] if "options" in control else None
            person = pick([world.gm, world.gm, world.kael, world.mira, world.oren])
            answer = await person.press_id(card, control["custom_id"], values)
        else:
            command, options = pick(COMMANDS)
            picked = {name: pick(values) for name, values in options.items()}
            answer = await world.gm.tries(command, **{k: v for k, v in picked.items() if v is not None})
        self.cards += answer.posts
        return answer

    def _controls(self, card):
        never = (*self.without, *(() if self.undoing else ("Undo",)))
        return [control for control in card.controls if not control.get("label", "").startswith(never)]
