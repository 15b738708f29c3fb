"""A party that has played a random script, the revisions made to it, and the oracle that says what they should give."""

import random
from dataclasses import dataclass

from bot.rules.purposes import Purpose
from tests.laws.author import FEATURES, PURPOSES, Author
from tests.laws.dealer import Dealer
from tests.laws.table import Table
from tests.posts import Answer


@dataclass
class Revised:
    preview: str
    """Empty if there was none."""
    receipt: Answer
    dice_rolled: int

    @property
    def told(self):
        """What the GM read before it was done, or else as it was done."""
        return self.preview or self.receipt.text


class Trial:
    def __init__(self, world, seed, monkeypatch):
        self.world, self.seed, self.chance = world, seed, random.Random(seed)
        self.pick = self.chance.choice
        self.dealer = world.dice.source = Dealer(seed, monkeypatch)
        self.table = Table(world, self.dealer)
        self.script, self.made = [], []
        self._events_gone = set()

    async def begin(self):
        """Writes and plays the script, and checks that it has all that it is meant to have."""
        self.script = await Author(await self.table.found(), self.seed).write()
        missing = FEATURES - {line.feature for line in self.script}
        assert not missing, missing
        assert any(map(self.attackers, self.lines("standing_orders"))), "No orders made an attack"
        assert any(" gives " in line for line in (await self.log()).splitlines()), "No gift had a die"
        unrolled = PURPOSES - {die.purpose for die in self.dealer.faces}
        assert not unrolled, unrolled
        self.dealer.check_owners()
        return self

    def lines(self, *features):
        return [line for line in self.script if line.feature in features]

    def attackers(self, line):
        """Who attacked on a line in first play."""
        return [die.owners[0] for die in self.dealer.faces if die[:2] == (line.number, Purpose.BLOW)]

    async def revisions(self, family, most):
        """Makes some of a family's revisions, each on top of the last, and yields each slip with what came of it."""
        slips, made = list(family(self)), 0
        self.chance.shuffle(slips)
        slips.sort(key=lambda each: not each.comes_first)
        for slip in slips:
            if made < most and slip.line in self.script and (revised := await self.revise(slip)):
                made += 1
                self._put_right(slip)
                yield slip, revised
        assert made >= most / 2

    async def revise(self, slip):
        """Makes a revision in the party, and returns None if that is refused."""
        table, entry = self.table, self.table.entries[slip.line.number]
        right = table.spelled(slip.right or {})
        if right.keys() != (slip.right or {}).keys():
            return None
        self.made.append(slip)
        return await self.confirmed(table.gm.tries("correct" if right else "undo", entry=entry, **right))

    async def confirmed(self, asking):
        """Asks for a revision, and confirms it if there is a preview, which must itself change nothing."""
        before, rolled = self.table.party, len(self.dealer.unrecorded)
        answer, preview = await asking, ""
        if answer.refused:
            return None
        if "Confirm" in answer[0].buttons:
            await self.table.look()
            assert answer[0].private and self.table.party == before
            preview, answer = answer.text, await self.table.gm.press(answer[0], "Confirm")
            assert not answer.refused
        await self.table.look()
        return Revised(preview, answer, len(self.dealer.unrecorded) - rolled)

    async def oracle(self):
        """A fresh party that has played the script as it now stands. Its state must be that of the revised one."""
        were = list(self.table.events)
        while True:
            self.dealer.unrecorded.clear()
            oracle = await Table(self.world, self.dealer, events_were=were, events_gone=self._events_gone).found()
            for line in self.script:
                await oracle.play(line)
            if not (still_there := _taken_twice(oracle.events)):
                break
            were = [each for each in were if each not in still_there]
        self._events_gone = self.table.events.keys() - oracle.events.values()
        got, right = _flat(await self.table.state()), _flat(await oracle.state())
        wrong = {path: (got.get(path), right.get(path)) for path in got | right if got.get(path) != right.get(path)}
        assert not wrong, f"What the party has, and should have: {wrong}\n{self}"
        return oracle

    async def log(self, reader=None):
        return (await (reader or self.table.gm)("log", file=True))[0].everything

    def _put_right(self, slip):
        if slip.right:
            slip.line.corrections.append(slip.right)
        else:
            self.script.remove(slip.line)

    def __repr__(self):
        return "\n".join(map(repr, [*self.script, *self.made]))


def _taken_twice(events):
    """The events that were taken to have moved, and then happened in their own place as well."""
    handles = list(events.values())
    return {each for each in handles if handles.count(each) > 1}


def _flat(value, path=""):
    """An export as one value for each path, so that a failure names just what differs."""
    if not (value and isinstance(value, dict | list)):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {inner: leaf for key, part in parts for inner, leaf in _flat(part, f"{path}/{key}").items()}
