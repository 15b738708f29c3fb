"""A random fight under the default settings, and an oracle that keeps its own books of it.

The oracle imports nothing from the bot. Every amount is a plain number, and it is told each face that the bot is dealt.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

HEROES = {"Kael": "Fenil", "Mira": "Wava", "Oren": "Lumir"}
HP, GOBLIN_HP, BITE, EVADE, GOBLINS = 16, 7, 5, 6, 5
FOCUS = 4
SKILLS = {
    "Slash": {"damage": "4"},
    "Smite": {"damage": "8", "cost": "1 any"},
    "Feint": {"damage": "6", "cost": "1 any", "test": "CON 11"},
    "Nova": {"damage": "9", "cost": "2 a battle"},
}
ITEMS = {"Bomb": {"damage": "7", "count": 3}, "Potion": {"heal": "6 HP", "count": 3}}
AMOUNTS = {"Slash": 4, "Smite": 8, "Feint": 6, "Nova": 9, "Bomb": 7, "Potion": 6}


@dataclass
class Use:
    user: str
    skill: str
    target: str
    receipt: object = None
    outcome: str = ""
    """Words that its receipt must have, once it is settled."""


@dataclass
class Books:
    """What the rules say that everyone has."""

    hp: dict = field(
        default_factory=lambda: dict.fromkeys(HEROES, HP) | {f"Goblin {n + 1}": GOBLIN_HP for n in range(GOBLINS)}
    )
    stock: Counter = field(
        default_factory=lambda: Counter(
            {(h, s): n for h in HEROES for s, n in (("Bomb", 3), ("Potion", 3), ("Nova", 2))}
        )
    )
    dice: dict = field(default_factory=dict)
    """How many dice are in each hand that exists."""
    attacks: Counter = field(default_factory=Counter)
    pending: list = field(default_factory=list)

    def standing(self, names):
        return [name for name in names if self.hp[name]]

    @property
    def goblins(self):
        return [name for name in self.hp if name not in HEROES]

    def can_pay(self, user, skill):
        if skill in ("Smite", "Feint"):
            return self.dice.get(user, FOCUS) > 0
        return self.stock.get((user, skill), 1) > 0

    def pay(self, use, change=-1):
        if (use.user, use.skill) in self.stock:
            self.stock[use.user, use.skill] += change
        if use.skill in ("Smite", "Feint") and self.hp[use.user]:
            self.dice[use.user] = self.dice.get(use.user, FOCUS) + change
        if use.skill != "Potion":
            self.attacks[use.user] -= change

    def give_back(self, use, outcome):
        self.pending.remove(use)
        self.pay(use, change=1)
        use.outcome = outcome

    def land(self, use, evades):
        """Lands one use. `evades` says whether a target avoids it."""
        target, amount = self._finds(use), AMOUNTS[use.skill]
        if target is None:
            return self.give_back(use, "Returned")
        self.pending.remove(use)
        if use.skill == "Potion":
            gained = min(amount, HP - self.hp[target])
            self.hp[target] += gained
            use.outcome = f"{target} regained **{gained} HP**"
        elif evades():
            use.outcome = f"{target} evaded"
        else:
            self.hurt(target, amount)
            use.outcome = (
                f"Hit {target} with **{amount}**" if self.hp[target] else f"Defeated {target} with **{amount}**"
            )
        return None

    def hurt(self, name, amount):
        self.hp[name] = max(0, self.hp[name] - amount)
        if not self.hp[name] and name in self.dice:
            self.dice[name] = 0

    def _finds(self, use):
        if use.skill == "Potion":
            return use.target if 0 < self.hp[use.target] < HP else None
        if self.hp[use.target]:
            return use.target
        place = self.goblins.index(use.target)
        going_round = self.standing(self.goblins[place:] + self.goblins[:place])
        return going_round[0] if going_round and use.skill not in ("Bomb", "Nova") else None


class Fight:
    """Plays the same fight in the bot and in the books. `one_by_one` presses each `Apply` before all would land."""

    def __init__(self, world, seed, *, one_by_one=False):
        self.world, self.one_by_one = world, one_by_one
        self.gm = world.gm.at(world.guild.create_text_channel(f"fight-{one_by_one}"))
        self.chance, self.books, self.uses = random.Random(seed), Books(), []
        # The bot and the books each draw the same run of d20s, in the order in which they need them.
        for_the_bot, self._d20s = random.Random(seed), random.Random(seed)
        world.dice.source = lambda sides: for_the_bot.randint(1, 20) if sides == 20 else 1

    async def begin(self):
        await self.gm("party create", name=f"Fighters {self.one_by_one}")
        for name, flux in HEROES.items():
            await self._player(name)("character create", name=name, hp=HP, affinity=flux)
        for command, definitions in (("skill add", SKILLS), ("item add", ITEMS)):
            for name, parts in definitions.items():
                await self.gm(command, owner="party", name=name, **parts)
        await self.gm("enemy add", name="Goblin", count=GOBLINS, hp=GOBLIN_HP, evade=EVADE, attack=str(BITE))
        await self.gm("damage", target="party", amount="5")
        for name in HEROES:
            self.books.hurt(name, 5)
        await self.gm("battle start")
        return self

    async def moves(self, count):
        """Makes so many moves, or stops when a side has fallen, and yields after each."""
        moves = [self._use] * 8 + [self._apply, self._dismiss, self._hit, self._enemy_attack, self._land_all]
        for _ in range(count):
            if not (self.books.standing(HEROES) and self.books.standing(self.books.goblins)):
                break
            await self.chance.choice(moves)()
            yield
        await self._all_land()
        await self.gm("battle next")
        self._new_round()
        yield

    async def _use(self):
        books, pick = self.books, self.chance.choice
        user, skill = pick(books.standing(HEROES)), pick(list(AMOUNTS))
        hurt = [name for name in books.standing(HEROES) if books.hp[name] < HP]
        # Most go for the first goblin, as players do.
        targets = hurt if skill == "Potion" else books.standing(books.goblins)[:2]
        if not (targets and books.can_pay(user, skill)):
            return
        use = Use(user, skill, pick(targets))
        use.receipt = (await self._player(user)("use", name=skill, target=use.target))[0]
        books.pay(use)
        self.uses.append(use)
        if skill == "Feint" and self._d20s.randint(1, 20) < 11:
            use.outcome = "fails the CON test"
        else:
            books.pending.append(use)

    async def _apply(self):
        if self.books.pending:
            use = self.chance.choice(self.books.pending)
            await self.gm.press(use.receipt, "Apply")
            self.books.land(use, self._evades)

    async def _dismiss(self):
        if self.books.pending:
            use = self.chance.choice(self.books.pending)
            await self.gm.press(use.receipt, "Dismiss")
            self.books.give_back(use, "Dismissed")

    async def _hit(self):
        """A GM's hit, which lands ahead of what is pending."""
        target = self.chance.choice(self.books.standing(self.books.hp))
        await self.gm("damage", target=target, amount="7")
        self.books.hurt(target, 7)

    async def _enemy_attack(self):
        goblin, hero = self.books.standing(self.books.goblins)[-1], self.chance.choice(self.books.standing(HEROES))
        await self._all_land()
        await self.gm.tries("attack", by=goblin, target=hero)
        if self.books.hp[goblin]:
            self.books.hurt(hero, BITE)

    async def _land_all(self):
        await self._all_land()
        await self.gm("battle next")
        self._new_round()

    async def _all_land(self):
        """Lands all in the books. The bot does so by itself in its next action, unless each `Apply` is pressed."""
        for use in list(self.books.pending):
            if self.one_by_one:
                await self.gm.press(use.receipt, "Apply")
            self.books.land(use, self._evades)

    def _new_round(self):
        self.books.dice.clear()
        self.books.attacks.clear()

    def _evades(self):
        return self._d20s.randint(1, 20) <= EVADE

    def _player(self, name):
        return getattr(self.world, name.lower()).at(self.gm.channel)
