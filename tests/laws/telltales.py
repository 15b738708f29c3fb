"""Seeded play in which everything hidden has a telltale value, and a watch on all that players can see.

A hidden word starts with Zz, and a hidden number is from 700,000 to 799,999. The GM never does what is meant to show
one of them, and does all else with them that a GM might. Nothing here asks the bot what is secret.
"""

import json
import random
import re
from contextlib import nullcontext

TELLTALE = re.compile(r"zz[a-z]{4,}|(?<![\d,.:])7\d\d,?\d{3}(?![\d,])", re.IGNORECASE)

NUMBERS = {"hp": 790_001, "fhp": 700_002, "defense": 700_003, "armor": "700004", "attributes": "DEX +700005"}
HEROES = ("Kael", "Mira", "Oren", "party", "Kael, Mira")
MET = ("Ogre", "Goblin 1", "Goblins", "Ogre, Goblin 2", "Kael, Ogre")
NOT_MET = ("Zzassassin", "Kael, Zzassassin", "Ogre, Zzassassin")
IN_RESERVE = ("Zzlich", "Zzcrypt", "Oren, Zzlich", "Ogre, Zzcrypt")
ANYONE = (*HEROES, *MET, *NOT_MET, *IN_RESERVE, "enemies")
SPARED = (*HEROES, *MET, *IN_RESERVE, "Ogre, Zzassassin but Zzassassin")
"""Targets that leave the enemy who is not yet met untouched. A hit on the reserves is refused."""
ENEMIES = ("Ogre", "Goblins", "Zzassassin", "Zzcrypt", "enemies")
COMPLICATIONS = b'tension.complications = ["Zzrockslide"]\ntension.complication_on = 6\nrest.heal_percent = '

# Each option is picked from its values. None leaves it out.
OF_THE_GM = [
    *[("damage", {"target": SPARED, "amount": ("2d6", "9 piercing", "4 Ivris"), "half": (None, None, "all")})] * 2,
    ("heal", {"target": ANYONE, "amount": ("1d8", "full"), "pool": ("HP", "FHP", "THP")}),
    ("heal", {"target": ENEMIES, "amount": ("700011",), "pool": ("HP", "THP")}),
    ("check", {"character": ANYONE, "attribute": ("DEX",), "difficulty": (None, 12)}),
    ("check", {"character": ANYONE, "bonus": (700_012,), "secret": (True,)}),
    ("roll", {"dice": ("700013 Zzcomment",), "secret": (True,)}),
    ("condition add", {"target": ANYONE, "name": ("Marked",), "lasts": (None, "2 rounds", "1 h")}),
    ("condition add", {"target": ENEMIES, "name": ("Hex",), "defense": (700_014,), "heal": (None, "700015")}),
    ("condition add", {"target": ("Zzassassin", "Zzcrypt"), "name": ("Zzcurse",), "lasts": ("1 h", "battle")}),
    ("condition remove", {"target": ANYONE, "name": ("Marked", "Hex")}),
    (
        "skill add",
        {"owner": ENEMIES, "name": ("Zzdoom", "Zzwail"), "damage": ("700016",), "save": (None, "DEX 700017")},
    ),
    ("skill remove", {"owner": (*ENEMIES, "Ogre, Kael"), "name": ("Zzdoom", "Zzwail")}),
    ("item add", {"owner": ENEMIES, "name": ("Zzamulet",), "heal": ("700019 HP",)}),
    ("item add", {"owner": ENEMIES, "name": ("Brew",), "count": (700_018, 1), "heal": ("2 HP",)}),
    ("item remove", {"owner": ENEMIES, "name": ("Zzamulet", "Brew")}),
    *[("use", {"by": ("Ogre, Goblins", "Ogre"), "name": ("Stab", "Gaze", "Brew"), "target": (None, *HEROES[:3])})] * 2,
    ("use", {"by": ("Ogre", "Ogre, Goblins"), "name": ("Zzpurge", None), "target": (None, "Ogre", "Kael, Ogre")}),
    ("attack", {"by": ("Ogre", "Goblins"), "target": HEROES, "dice": (None, "1d4"), "save": (None, "DEX 700020")}),
    ("attack", {"by": HEROES, "target": SPARED, "dice": ("2d6",)}),
    ("enemy edit", {"target": ENEMIES, "hp": (None, 790_021), "defense": (700_022,), "evade": (None, 5)}),
    ("enemy edit", {"target": ("Goblins", "Ogre"), "group": ("Zzcave",)}),
    ("enemy add", {"name": ("Ogre", "Goblin"), "group": ("Zzcave",)}),
    ("enemy add", {"name": ("Zzwraith",), "hp": (700_023,), "group": ("Zzcrypt",)}),
    ("enemy remove", {"target": ("Zzwraith", "Goblin 2")}),
    *[("enemy reveal", {"target": ("Zzcave",)})] * 3,
    *[("battle start", {"group": ("Zzcave",), "fighters": (None, None, "Kael, Mira, Zzassassin")})] * 2,
    ("battle next", {}),
    ("battle end", {"keep": (True, True, False)}),
    ("kill", {"target": ("Goblin 1", "Zzlich")}),
    ("fall", {"target": (*NOT_MET, "Ogre"), "height": ("1",)}),
    ("wound add", {"target": NOT_MET}),
    ("stabilize", {"target": (*HEROES, *NOT_MET), "by": (None, "salts")}),
    ("revive", {"target": HEROES}),
    ("rest", {"danger": (0, 1), "without": (None, *NOT_MET)}),
    ("time pass", {"duration": ("2 h",)}),
    ("tension roll", {}),
    ("party rules", {"file": [("rules.toml", COMPLICATIONS + percent) for percent in (b"11", b"12")]}),
    ("status", {}),
]
PROBES = ("Ogre", "enemies", "Goblins", "Zz", "Zza", "Zzl", "me")
OF_A_PLAYER = [
    *[("attack", {"target": PROBES, "dice": ("2d6",), "save": (None, "DEX 12"), "by": (None, None, "Ogre")})] * 2,
    ("condition add", {"target": PROBES, "name": ("Marked", "Hex")}),
    ("condition remove", {"target": PROBES, "name": ("Hex", "Zz")}),
    ("heal", {"target": PROBES, "amount": ("2",), "pool": ("THP",)}),
    ("use", {"by": PROBES, "name": (None, "Zz", "Stab"), "target": (None, "Ogre")}),
    ("skill add", {"name": ("Curse",), "condition": ("Hex",), "owner": (None, "Ogre")}),
    ("item add", {"name": ("Brew", "Zz")}),
    ("item remove", {"name": ("Zz",), "owner": PROBES}),
    ("character sheet", {"character": PROBES}),
    ("log", {"character": (None, *PROBES)}),
    ("recap", {}),
    ("status", {}),
    ("undo", {}),
    ("help", {"topic": (None, "Tension")}),
]
SUGGESTED = [
    ("damage", "target"),
    ("use", "name"),
    ("use", "by"),
    ("condition add", "name"),
    ("condition remove", "name"),
    ("item add", "name"),
    ("enemy add", "name"),
    ("battle start", "group"),
    ("undo", "entry"),
]


class Leak(AssertionError):
    pass


class Telltales:
    def __init__(self, world, seed):
        self.world = world
        self.chance = random.Random(seed)
        self.seen = []
        """All that players could see."""
        self._gms_posts = []
        self._players_posts = []
        self._calls_read = 0
        self._gms_commands = self._dealt(OF_THE_GM)
        self._players_commands = self._dealt(OF_A_PLAYER)

    async def prepare(self):
        gm = self.world.gm
        await gm("party board")
        await gm("party settings", remind_after=1, deadline=3, players_damage=self.chance.random() < 0.5)
        await gm("enemy add", name="Zzassassin", attack="700006", **NUMBERS)
        await gm("enemy add", name="Zzlich", group="Zzcrypt", attack="700007", **NUMBERS)
        await gm("enemy add", name="Ogre", group="Zzcave", attack="1d4", **NUMBERS)
        await gm("enemy add", name="Goblin", count=2, group="Zzcave", attack="1", **NUMBERS)
        await gm("skill add", owner="Goblins", name="Stab", damage="2")
        await gm("skill add", owner="Ogre", name="Gaze", save="DEX 700008", condition="Stare")
        await gm("skill add", owner="Ogre", name="Zzpurge", cures="Zzblight")
        self._prepared_by = await self.world.last_entry()
        self._export = (await gm("party export"))[0].file

    async def play(self, moves):
        await self.prepare()
        await self._gm_sends("battle start", group="Zzcave")
        kinds = {
            self._gm_types: 10,
            self._player_types: 3,
            self._gm_presses: 4,
            self._player_presses: 2,
            self._gm_revises: 2,
            self._player_is_suggested: 1,
            self._time_passes: 0.3,
            self._gm_imports: 0.1,
        }
        for _ in range(moves):
            (move,) = self.chance.choices(list(kinds), list(kinds.values()))
            with self.world.slow_database() if self.chance.random() < 0.15 else nullcontext():
                await move()
            self._watch_the_channel()
        await self.world.settle()
        self._watch_the_channel()
        self._player_sees(await self.world.kael("log", file=True))

    async def _gm_types(self):
        command, options = next(self._gms_commands)
        await self._gm_sends(command, **options)

    async def _gm_revises(self):
        latest = await self.world.last_entry()
        entry = max(self._prepared_by + 1, latest - self.chance.randrange(12))
        changes = [
            {"amount": "3"},
            {"target": "Oren", "amount": "2"},
            {"target": "Ogre"},
            {"half": "all"},
            {"by": "Ogre", "amount": "2"},
        ]
        if self.chance.random() < 0.5:
            await self._gm_sends("undo", entry=entry)
        else:
            await self._gm_sends("correct", entry=self.chance.choice([entry, None]), **self.chance.choice(changes))

    async def _gm_imports(self):
        await self._gm_sends("party import", file=("party.json", self._export))

    async def _gm_sends(self, command, **options):
        options = {name: value for name, value in options.items() if value is not None}
        answer = await self.world.gm.tries(command, **options)
        if answer.shows_its_options:
            self._see(f"/{command} {options}")
        await self._gm_reads(answer)

    async def _gm_reads(self, answer):
        self._gms_posts += answer.posts
        for preview in (post for post in answer.posts if "Confirm" in post.buttons):
            button = "Cancel" if "would learn of" in preview.text else "Confirm"
            self._gms_posts += (await self.world.gm.press(preview, button)).posts

    async def _gm_presses(self):
        if answer := await self._press(self.world.gm, self._gms_posts):
            await self._gm_reads(answer)

    async def _player_types(self):
        command, options = next(self._players_commands)
        self._player_sees(await self.world.kael.tries(command, **options))

    async def _player_presses(self):
        if answer := await self._press(self.world.kael, self._players_posts):
            self._player_sees(answer)

    async def _player_is_suggested(self):
        self._see(str(await self.world.kael.choices(*self.chance.choice(SUGGESTED))))

    async def _time_passes(self):
        await self.world.wait(hours=2)

    async def _press(self, person, own_posts):
        """Presses something recent. The GM picks no hidden thing, but for a cure that has nothing to cure."""
        own = [post for post in own_posts[-4:] if post.private]
        controls = [(post, each) for post in [*self.world.posts()[-4:], *own] for each in post.controls]
        controls = [(post, each) for post, each in controls if _shows_nothing(each.get("label", ""))]
        if not controls:
            return None
        post, control = self.chance.choice(controls)
        values = [each["value"] for each in control.get("options", ()) if _shows_nothing(each["label"])]
        if "options" in control and not values:
            return None
        answer = await person.press_id(post, control["custom_id"], values and [self.chance.choice(values)])
        if person is not self.world.gm:
            self._see(post.everything)
        return answer

    def _dealt(self, commands):
        """Commands with their options picked, as from a deck that is shuffled again, so that each has its turn."""
        while True:
            for command, options in self.chance.sample(commands, len(commands)):
                picked = {name: self.chance.choice(values) for name, values in options.items()}
                yield command, {name: value for name, value in picked.items() if value is not None}

    def _player_sees(self, answer):
        self._players_posts += answer.posts
        self._see("\n".join([*(post.everything for post in answer.posts), _words_in(answer.result.modal)]))

    def _watch_the_channel(self):
        """Reads the latest messages as they stand, and every post and edit of any that the bot has made unasked."""
        calls = self.world.env.http_requests[self._calls_read :]
        self._calls_read += len(calls)
        self._see("\n".join(_words_in(call.json) for call in calls if call.path.startswith("/channels")))
        self._see("\n".join(post.everything for post in self.world.posts()[-12:]))

    def _see(self, words):
        self.seen.append(words)
        if found := TELLTALE.search(words):
            raise Leak(f"Players can see {found[0]} in:\n{words[max(0, found.start() - 400) : found.end() + 200]}")


def _shows_nothing(label):
    return label.startswith("Zzpurge") or not TELLTALE.search(label)


def _words_in(payload):
    """A request or a form as text, without the ids of its controls."""
    return re.sub(r'"(custom_id|nonce)": "[^"]*"', "", json.dumps(payload, ensure_ascii=False))
