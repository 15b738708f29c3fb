"""The comparison of two states, which previews, imports and recaps tell, leaves out no field.

A new field fails here until `descriptions.py` tells it, or it is listed with the reason why it is not told.
"""

from dataclasses import fields, replace

import pytest

from bot.rules.state import (
    Armor,
    Battle,
    Blow,
    Camp,
    Challenge,
    Character,
    Clock,
    Condition,
    Duration,
    Enemy,
    Limit,
    Party,
    PendingAttack,
    Reach,
    Rest,
    Scene,
    Skill,
    StandingOrders,
    Wound,
)
from bot.rules.terms import DamageType, Effect, Flux, Pool, Severity, WoundKind
from bot.service.views import differences
from tests.rules.tabletop import flat

KAEL = Character(id=1, name="Kael", hp=5, max_hp=9)
OGRE = Enemy(id=2, name="Ogre", hp=5, max_hp=9)
CURSE = Condition(name="Curse", heal="1")
SALTS = Skill(name="Salts", dice="1", heal="1")
CUT = Wound(severity=Severity.MAJOR, treatments_left=1, effect=Effect.ATTRIBUTE, detail="CON")
PENDING = PendingAttack(blows=(Blow(KAEL.reference, SALTS, flat(1)),), targets=(OGRE.reference,))


def with_kael(**changes):
    return Party(characters=(replace(KAEL, **changes),))


# For each kind of thing: a plain one, and the party that holds it.
THINGS = {
    Party: (Party(), lambda party: party),
    Scene: (Scene(), lambda scene: Party(scene=scene)),
    Character: (KAEL, lambda character: Party(characters=(character,))),
    Enemy: (OGRE, lambda enemy: Party(enemies=(enemy,))),
    Armor: (Armor(1), lambda armor: with_kael(armor=armor)),
    Wound: (CUT, lambda wound: with_kael(wounds=(wound,))),
    Skill: (SALTS, lambda skill: with_kael(items=(skill,)) if skill.is_item else with_kael(skills=(skill,))),
    Condition: (CURSE, lambda condition: with_kael(conditions=(condition,))),
    Duration: (Duration(), lambda lasts: with_kael(conditions=(replace(CURSE, lasts=lasts),))),
    StandingOrders: (StandingOrders(), lambda orders: with_kael(orders=orders)),
}
ANOTHER_VALUE = {
    **dict.fromkeys(("hp", "max_hp", "fhp", "max_fhp", "thp", "defense", "evade", "player", "constitution"), 3),
    **dict.fromkeys(("intelligence", "focus", "speed", "attempts", "tension", "rations", "points", "count"), 3),
    **dict.fromkeys(("checks", "rounds", "minutes", "until"), 3),
    **dict.fromkeys(("refreshes_fhp", "away", "dead", "without_food", "without_sleep", "npc", "wakes"), True),
    **dict.fromkeys(("reusable", "stuns", "save_ends"), True),
    **dict.fromkeys(("give", "treat"), False),
    **dict.fromkeys(("affinities", "resist", "immune", "cost"), (Flux.WAVA,)),
    **dict.fromkeys(("hungry_minutes", "sleepless_minutes"), 5000),
    **dict.fromkeys(("name", "group", "detail", "cures", "attack"), "Other"),
    **dict.fromkeys(("dice", "heal"), "2d4"),
    **dict.fromkeys(("test", "save"), Challenge("DEX", 12)),
    **dict.fromkeys(("latest_attack", "damage"), Skill(dice="2")),
    "armor": Armor(1),
    "bonus": "+2",
    "limit": Limit("day"),
    "on_hit": "Other",
    "then": ("Other",),
    "targets": Reach("allies"),
    "skills": (SALTS,),
    "items": (replace(SALTS, count=1),),
    "attributes": {"DEX": 1},
    "battle": Battle(),
    "characters": (KAEL,),
    "clock": Clock(3, 0),
    "condition": CURSE,
    "conditions": (CURSE,),
    "effect": Effect.NONE,
    "enemies": (OGRE,),
    "flux": Flux.WAVA,
    "house_rules": {"rest.heal_percent": 15},
    "kind": WoundKind.TRAUMA,
    "lasts": Duration(rounds=2),
    "orders": StandingOrders(give=False),
    "pending": (PENDING,),
    "pool": Pool.HP,
    "rest": Rest(camp=Camp(hours=9), day=1),
    "scene": Scene(tension=1),
    "severity": Severity.SEVERE,
    "sits_out": True,
    "treatments_left": 2,
    "type": DamageType.DIRECT,
    "wounds": (CUT,),
}
TOLD_WITH_ANOTHER = {
    Character: {"rescue", "exhaustion", "help_on_hand", "out_of_rations"},
    Enemy: {"hp_dice", "known"},
    Skill: {"uses_left", "then_skills", "on_hit_skill"},
}
DOES_NOT_LAST = {
    Character: {"id", "uses", "hand", "latest_attack", "last_target", "sits_out"},
    Enemy: {"id", "uses", "last_attacker", "has_acted"},
    Wound: {"id"},
}
NEVER_SHOWN = {
    Party: {"remembered_enemies", "remembered_conditions"},
    Character: {"fhp_age_minutes", "allowance", "blocks_this_rest"},
    Enemy: {"withdrawn", "repeats_latest"},
    Condition: {"added_by", "save", "counts_from_next_round"},
    Duration: {"waited"},
}


def fields_to_tell(kind):
    untold = {name for table in (TOLD_WITH_ANOTHER, DOES_NOT_LAST, NEVER_SHOWN) for name in table.get(kind, ())}
    return [each.name for each in fields(kind) if each.name not in untold]


@pytest.mark.parametrize(("kind", "field"), [(kind, field) for kind in THINGS for field in fields_to_tell(kind)])
def test_a_change_to_one_field_is_told(kind, field):
    plain, party_with = THINGS[kind]
    changed = replace(plain, **{field: ANOTHER_VALUE[field]})
    told = differences.between(party_with(plain), party_with(changed))
    assert told.creatures or told.scene
