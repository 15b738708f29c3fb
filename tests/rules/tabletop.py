"""Setting a scene for a rule, with no bot around it."""

from dataclasses import replace

from bot.dice import Rolled
from bot.rules import overrides
from bot.rules.play import Play
from bot.rules.state import Character, Enemy, Party, Scene, Wound
from bot.rules.terms import Flux, Severity
from tests.loaded_dice import LoadedDice


def hero(name="Kael", *, hp=20, **fields):
    defaults = {"max_hp": max(hp, 20), "max_fhp": fields.get("fhp", 0), "affinities": (Flux.FENIL,)}
    return Character(name=name, hp=hp, **defaults | _sorted_by_kind(fields))


def foe(name="Ogre", *, hp=30, **fields):
    """An unhurt enemy that players know."""
    defaults = {"max_hp": hp or 30, "max_fhp": fields.get("fhp", 0), "known": True}
    return Enemy(name=name, hp=hp, **defaults | _sorted_by_kind(fields))


def _sorted_by_kind(fields):
    """`knows` stands for skills and items alike."""
    known = fields.pop("knows", ())
    skills = tuple(each for each in known if not each.is_item)
    return {"skills": skills, "items": tuple(each for each in known if each.is_item)} | fields


def wound(severity, effect=None, detail="", **fields):
    fields.setdefault("treatments_left", Severity(severity).position + 1)
    return Wound(severity=Severity(severity), effect=effect, detail=detail, **fields)


def flat(amount):
    return Rolled(str(amount), (), amount)


class Tabletop(Play):
    """Creatures are looked up by name, as they stand now: `table["Kael"]`."""

    def __init__(self, *creatures, dice=(), house_rules=None, seed=0, **scene):
        self.dice = LoadedDice(*dice, seed=seed)
        super().__init__(Party(scene=Scene(house_rules=overrides.checked(house_rules or {}), **scene)), self.dice)
        for creature in creatures:
            self.put(replace(creature, id=self.new_id()))

    def __getitem__(self, name):
        return next(creature for creature in self.party.creatures if creature.name == name)

    def pools(self, name="Kael"):
        return self[name].thp, self[name].fhp, self[name].hp

    def told(self, kind):
        return [step for step in self.steps if isinstance(step, kind)]

    def who(self, step):
        """The names of those whom a step happened to, and then of its doer."""
        return tuple(self.party.creature(id).name for id in (*step.about, step.doer) if id)
