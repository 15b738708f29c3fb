"""Writes a random script as it is first played: a day on the road, a battle, and a night's rest.

Each method named in `ACTS` makes up one line that fits the party as it stands, and raises IndexError if none would.
"""

import random

from bot.rules.purposes import Purpose
from tests.laws import lines
from tests.laws.lines import Line
from tests.laws.table import HEROES

# The lines of an act come in any order.
ACTS = (
    "pack giant reserve hidden_enemy hit wound condition",
    "hit_on_the_hidden condition skill item",
    "start",
    "blessing",
    "saved_attack saved_attack orders orders pending_attack rename hit attack_by_name enemy_attack withdrawal",
    "collapse picked_effect gift waking recovery fumble fumble_wound secret_roll secret_roll",
    "next_round",
    "standing_orders repeated_attack wound_edit secret_rename reveal recalled_condition enemy_edit",
    "next_round",
    "collapse gift gift picked_effect wound wound_edit pending_attack settled_attack enemy_attack group_attack"
    " healing recalled_enemy",
    "skill_use item_use item_use",
    "stun hand_over",
    "standing_orders",
    "end",
    "waking hidden_enemy",
    "rest",
    "treatment wound_removal",
)
FEATURES = frozenset(" ".join(ACTS).split())
# Every script rolls dice for at least these.
PURPOSES = frozenset(
    Purpose[name]
    for name in ("BLOW", "CHECK", "CONDITION_DAMAGE", "EFFECT", "EVADE", "FOCUS", "HEALING", "TREATMENT", "WAKING")
)
# Numbers that players must never see: of the giant, and in secret rolls.
SECRET_NUMBERS = r"\b(?:7\d{5}|4242|4240|313\d\d)\b"

_NAMES = ("Wight", "Basilisk", "Harpy", "Lamia", "Drake", "Naga", "Troll", "Banshee", "Golem", "Kraken")
_DICE = ("2d6", "1d6+2", "1d8+1", "2d4")
_FLUX = (None, "Ivris", "Wava")
_STING = {"cost": "1 any", "save": "DEX 12", "round_damage": "1d4", "lasts": "2 rounds"}
_STING |= {"heal": "1d4+CON THP", "targets": "2 enemies"}
_TRIES = 4


class Author:
    def __init__(self, table, seed):
        self.table, self.chance, self.script = table, random.Random(seed), []
        self.pick = self.chance.choice
        self._names = self.chance.sample(_NAMES, len(_NAMES))
        self._victim = self.pick(list(HEROES))
        self._definitions = {}

    async def write(self):
        """Plays every act. A line that does not fit yet waits for the others, and then for the next act."""
        waiting = []
        for act in ACTS:
            waiting += act.split()
            for _ in range(_TRIES):
                self.chance.shuffle(waiting)
                waiting = [feature for feature in waiting if not await self._play(feature)]
        return self.script

    async def _play(self, feature):
        try:
            line = getattr(self, feature)()
        except IndexError:
            return False
        line.number, line.feature = len(self.script) + 1, feature
        if counted := await self.table.play(line):
            self.script.append(line)
        return counted

    def pack(self):
        return _typed("enemy add", name="Goblin", count=2, hp=45, evade=7, affinity="Ivris", attack=self.pick(_DICE))

    def giant(self):
        self._definitions["Ogre"] = {"hp": 777_001, "evade": 5, "attack": "1d8"}
        return _typed("enemy add", name="Ogre", **self._definitions["Ogre"])

    def reserve(self):
        return _typed("enemy add", name=self._names.pop(), hp=30, attack="1d6", group="Undercroft")

    def hidden_enemy(self):
        return _typed("enemy add", name=self._names.pop(), hp=20, attack="1d4")

    def enemy_edit(self):
        ogre = self.pick(self._enemies(lambda each: each.name == "Ogre"))
        self._definitions["Ogre"] |= {"defense": 2}
        return _typed("enemy edit", target=(ogre,), defense=2)

    def recalled_enemy(self):
        self.pick(self._played("enemy_edit"))
        return Line(lines.recall, {"command": "enemy add", "name": "Ogre"}, dict(self._definitions["Ogre"]))

    def start(self):
        return _typed("battle start")

    def next_round(self):
        return _typed("battle next")

    def end(self):
        return _typed("battle end", keep=True)

    def rest(self):
        return Line(lines.rest, {})

    def reveal(self):
        return _typed("enemy reveal", target=(self.pick(self._enemies(lambda each: each.group == "Undercroft")),))

    def withdrawal(self):
        hit = self.pick(self._played("hit_on_the_hidden"))
        return _typed("enemy edit", target=hit.options["target"], group="Wings")

    def secret_rename(self):
        withdrawn = self.pick(self._enemies(lambda each: each.group == "Wings"))
        return _typed("enemy edit", target=(withdrawn,), name=self._names.pop())

    def rename(self):
        hero = self.pick(list(HEROES))
        return _typed("character edit", character=(hero,), name=f"Sir {hero}")

    def hit(self):
        targets = self._some(self._heroes())
        return _typed("damage", target=targets, amount=self.pick(_DICE), half=targets[1:])

    def hit_on_the_hidden(self):
        hidden = self._enemies(lambda each: each.name in _NAMES and not each.group)
        return _typed("damage", target=(self.pick(hidden),), amount="1d4")

    def collapse(self):
        hero = self.pick(self._heroes()) if self._played("collapse") else self._victim
        return _typed("damage", target=(hero,), amount="1d4+40")

    def recovery(self):
        woken = self.pick(self._played("waking")).options["target"]
        return _typed("heal", target=woken, amount="full", pool="HP")

    def healing(self):
        return _typed("heal", target=(self.pick(self._heroes()),), amount="1d8", pool=self.pick(("HP", "THP")))

    def waking(self):
        self.pick(self._played("gift"))
        return _typed("stabilize", target=(self.pick(self._down()),), by="Salts")

    def gift(self):
        downed = self.pick(self._down())
        return Line(lines.gift, {"to": downed, "helper": self.pick(self._heroes())})

    def secret_roll(self):
        if self._played("secret_roll"):
            return Line(lines.secret_roll, {"target": (self.pick(self._heroes()),), "dice": "1d4+4242-4240"})
        giant = self.pick(self._enemies(lambda each: each.hp > 700_000))
        return Line(lines.secret_roll, {"target": (giant,), "dice": "1d20+31300"})

    def wound(self):
        hero = self.pick(self._heroes(lambda each: not each.wounds[1:])) if self._played("wound") else self._victim
        return _typed("wound add", target=(hero,), effect="Random", name=f"Cut {len(self.script)}")

    def picked_effect(self):
        wounds = self._wounds(lambda each: self.table.control("effect", each.id) and not each.effect)
        wound = self.pick([each for each in wounds if each in self.table.events])
        return Line(lines.pick_effect, {"wound": wound, "effect": self.pick(("random", "speed", "max_hp"))})

    def wound_edit(self):
        return self._on_a_wound("wound edit", "target", name=f"Scar {len(self.script)}", kind="Trauma")

    def wound_removal(self):
        return self._on_a_wound("wound remove", "target")

    def treatment(self):
        return self._on_a_wound("wound treat", "character", help=16)

    def fumble(self):
        return _typed("check", character=(self.pick([each for each in self._heroes() if each != self._victim]),))

    def fumble_wound(self):
        return Line(lines.fumble, {"check": self.pick(self._played("fumble")).number})

    def condition(self):
        name = "Burn" if self._played("condition") else "Poison"
        self._definitions[name] = {"damage": "1d6", "evade": self.pick((0, 4)), "lasts": "3 rounds"}
        return _typed("condition add", target=self._some(self._heroes()), name=name, **self._definitions[name])

    def recalled_condition(self):
        name, target = self.pick(("Poison", "Burn")), self.pick([*self._heroes(), *self._foes()])
        options = {"command": "condition add", "target": (target,), "name": name}
        return Line(lines.recall, options, self._definitions[name])

    def blessing(self):
        targets = (*self._some(self._heroes()), self.pick(self._foes()))
        return _typed("condition add", target=targets, name="Bless", bonus="+1d4", lasts="battle")

    def stun(self):
        return _typed("condition add", target=(self.pick(self._heroes()),), name="Stunned", lasts="1 round")

    def hand_over(self):
        giver, receiver = self.chance.sample(list(HEROES), 2)
        return _typed("item give", owner=(giver,), to=(receiver,), name="Potion")

    def saved_attack(self):
        move = {"name": "Cleave", "dice": self.pick(_DICE), "flux": self.pick(_FLUX)}
        return self._attack(self._heroes(lambda each: not _cleaves(each)), **move)

    def skill(self):
        return _typed("skill add", owner=tuple(HEROES), name="Sting", damage="1d6", **_STING)

    def item(self):
        return _typed("item add", owner=tuple(HEROES), name="Potion", count=2, heal="2d4 THP", test="CON 2")

    def skill_use(self):
        hero = self.pick(self._heroes(lambda each: each.hand.dice or not each.hand.rolled))
        options = {"by": (hero,), "name": "Sting", "target": (self.pick(self._foes()),)}
        return Line(lines.use, options, {"command": "skill add", "amount": ("damage", "1d6"), "kept": _STING})

    def item_use(self):
        options = {"by": (self.pick(self._heroes()),), "name": "Potion", "target": self._some(self._heroes())}
        return Line(lines.use, options, {"command": "item add", "amount": ("heal", "2d4 THP"), "kept": {"count": 0}})

    def pending_attack(self):
        return self._attack(self._heroes(), dice=self.pick(_DICE), pending=True)

    def attack_by_name(self):
        return self._attack(self._heroes(_cleaves), name="Cleave")

    def repeated_attack(self):
        return self._attack(self._heroes(lambda each: each.latest_attack), pending=self.pick((True, False)))

    def enemy_attack(self):
        targets, dice = self._some(self._heroes()), {"dice": "1d6+1"} if not self._played("enemy_attack") else {}
        earlier = [line.options["by"][0] for line in self._played("enemy_attack")]
        attacker = self.pick([each for each in earlier if each in self._foes()] or self._foes())
        return Line(lines.attack, {"by": (attacker,), "target": targets, "half": targets[1:], **dice})

    def group_attack(self):
        attackers = self._some(self._foes())
        return Line(lines.attack, {"by": attackers, "target": (self.pick(self._heroes()),)})

    def settled_attack(self):
        pending = self.pick([each for each in self.table.party.pending if self.table.control("applyattack", each.id)])
        button = self.pick(("applyattack", "applyattack", "dismiss"))
        return Line(lines.settle, {"attack": self.table.handles[pending.id], "button": button})

    def orders(self):
        hero = self.pick(self._heroes(lambda each: _cleaves(each) and not each.orders.attack))
        return Line(lines.orders, {"character": (hero,), "attack": "Cleave"})

    def standing_orders(self):
        return Line(lines.standing_orders, {})

    def _attack(self, attackers, **options):
        return Line(lines.attack, {"by": (self.pick(attackers),), "target": (self.pick(self._foes()),), **options})

    def _on_a_wound(self, command, option, **options):
        wounds = [each for each in self._wounds() if each[1] in self._heroes()]
        wound = self.pick([each for each in wounds if each[1] == self._victim] or wounds)
        return Line(lines.on_a_wound, {"command": command, option: (wound[1],), "wound": wound, **options})

    def _some(self, handles):
        """Two of them, or the only one."""
        return tuple(self.chance.sample(handles, 2)) if handles[1:] else (handles[0],)

    def _played(self, feature):
        return [line for line in self.script if line.feature == feature]

    def _heroes(self, fits=lambda _: True):
        return [self.table.handles[each.id] for each in self.table.party.characters if each.is_standing and fits(each)]

    def _down(self):
        return [self.table.handles[each.id] for each in self.table.party.characters if each.rescue]

    def _enemies(self, fits):
        return [self.table.handles[each.id] for each in self.table.party.enemies if each.hp and fits(each)]

    def _foes(self):
        return self._enemies(lambda each: each.known)

    def _wounds(self, fits=lambda _: True):
        wounds = (wound for each in self.table.party.characters for wound in each.wounds)
        return [self.table.handles[each.id] for each in wounds if fits(each)]


def _cleaves(hero):
    return any(each.name == "Cleave" for each in hero.skills_and_items)


def _typed(command, /, **options):
    return Line(lines.command, {"command": command, **options})
