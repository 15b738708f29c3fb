"""The kinds of line in a script, each as the function that plays it.

First play types a line as people do, and notes in `meant` what its names and defaults stood for. The oracle spells that
out, with the line's corrections laid over it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.rules.state import Skill
from tests.laws.table import HEROES


@dataclass
class Line:
    kind: Callable
    options: dict
    meant: dict = field(default_factory=dict)
    corrections: list = field(default_factory=list)
    number: int = 0
    feature: str = ""

    def corrected(self, options, attacker=None):
        """Those options as they should have been."""
        for correction in self.corrections:
            if correction.get("by", (attacker,)) == (attacker,):
                options = options | _half_follows(options, correction)
                options |= {name: value for name, value in correction.items() if name != "by"}
        return dict(options)

    def __repr__(self):
        return f"{self.number}: {self.kind.__name__} {self.options}"


def _half_follows(options, correction):
    """Whoever takes the place of a target who took half takes half."""
    old, new, half = options.get("target", ()), correction.get("target", ()), options.get("half") or ()
    if not (new and half):
        return {}
    newcomers = [each for each in new if each not in old] if set(half) - set(new) else []
    return {"half": (*(each for each in half if each in new), *newcomers)}


async def command(table, line):
    options = line.corrected(line.options)
    await table.type(options.pop("command"), **options)


async def recall(table, line):
    """A condition or an enemy by its name alone."""
    options = line.options | (line.meant if table.is_oracle else {})
    await table.type(options.pop("command"), **options)


async def attack(table, line):
    options = dict(line.options)
    attackers, person = options["by"], table.player(options["by"][0]) if options.pop("pending", False) else None
    if table.is_oracle:
        aim = {name: options.get(name) for name in ("target", "half")}
        for attacker in attackers:
            await _strike(table, line, attacker, line.meant[attacker], aim, person, saves="dice" in options)
    elif await table.type("attack", person=person, **options):
        # An enemy's other dice serve once, and do not become its default.
        once = "dice" in options and attackers[0] not in HEROES and Skill(dice=options["dice"])
        line.meant = {attacker: once or table.find(attacker).latest_attack for attacker in attackers}


async def use(table, line):
    """A skill or item. For a corrected one, the oracle changes the definition for just that use."""
    options = line.corrected(line.options)
    hero, (part, dice) = options["by"][0], line.meant["amount"]
    define = partial(table.type, line.meant["command"], name=options["name"], owner=(hero,), **line.meant["kept"])
    amount, is_known = (
        options.pop("amount", dice),
        any(each.name == options["name"] for each in table.find(hero).skills_and_items),
    )
    if (
        table.is_oracle
        and part == "damage"
        and not is_known
        and table.find(hero).is_standing
        and table.find(options["target"][0])
    ):
        is_known = await define(**{part: dice})
    if is_known and amount != dice:
        await define(**{part: amount})
    if await table.type("use", person=table.player(hero), **options) and part == "damage":
        table.latest.pop(hero, None)
    if is_known and amount != dice:
        await define(**{part: dice})


async def orders(table, line):
    """Orders a saved attack, which is a use of it by name."""
    hero, name = line.options["character"][0], line.options["attack"]
    if not table.is_oracle:
        await table.type("character orders", **line.options)
        line.meant = {move.name: move for move in table.find(hero).skills_and_items}
    elif await table.type("character orders", character=(hero,), give=True):
        table.ordered[hero] = name
        table.saved[hero].setdefault(name, line.meant[name])


async def standing_orders(table, line):
    """`Act for them`. The oracle takes each turn by hand, so that it can spell out the attacks."""
    if not table.party.scene.battle:
        return
    if table.is_oracle:
        while unfinished := [each for each in table.party.characters if _is_awaited(each)]:
            await _take_turn(table, line, table.handles[unfinished[0].id])
        return
    # Someone who gives a die in place of attacking still had an attack and a target in mind.
    for hero in HEROES:
        character = table.find(hero)
        if character.orders.attack and not character.hand.done:
            move = next(each for each in character.skills_and_items if each.name == character.orders.attack)
            line.meant[hero] = move, _target_of_orders(table, character)
    await table.press("act", table.party.scene.battle.id)


async def settle(table, line):
    """`Apply` or `Dismiss`, on a pending attack."""
    if pending := table.find(line.options["attack"]):
        await table.press(line.options["button"], pending.id)


async def gift(table, line):
    if rescue := table.find(line.options["to"]).rescue:
        await table.press("give", rescue.id, person=table.player(line.options["helper"]))


async def pick_effect(table, line):
    """The oracle's wound may have no menu left, if it was given an effect that it did not have in first play."""
    if not (wound := table.find(line.options["wound"])):
        return
    if not await table.press("effect", wound.id, value=line.options["effect"]) and table.is_oracle:
        effect = {"random": "Random", "speed": "Speed", "max_hp": "Max HP"}[line.options["effect"]]
        await table.type("wound edit", target=line.options["wound"][1:2], severity=wound.severity.label, effect=effect)


async def on_a_wound(table, line):
    """Edits, removes or treats a wound, in whichever slot it is."""
    options = dict(line.options)
    if wound := table.find(options.pop("wound")):
        await table.type(options.pop("command"), severity=wound.severity.label, **options)


async def fumble(table, line):
    """Gives the wound for the Fumble of an earlier line."""
    if entry := table.entries.get(line.options["check"]):
        await table.press("fumble", entry)


async def secret_roll(table, line):
    """A secret roll, applied as damage."""
    if table.is_oracle:
        await table.type("damage", **line.corrected({"target": line.options["target"]} | line.meant))
        return
    await table.type("roll", dice=line.options["dice"], secret=True)
    line.meant = {"amount": table.answer.text.split("**")[1]}
    form = await table.gm.press(table.answer[0], "Apply as damage")
    await table.hear(await table.gm.submit(form, target=[table.spelled(line.options)["target"]]))


async def rest(table, line):
    if not await table.type("rest") and "Rest now anyway" in table.answer[0].buttons:
        await table.press("restnow")


async def _strike(table, line, attacker, move, aim, person, *, saves=False):
    blow = line.corrected(aim | {"amount": move.dice, "flux": move.flux and move.flux.label}, attacker)
    if await table.type("attack", person=person, by=(attacker,), name=move.name, dice=blow.pop("amount"), **blow):
        saved = table.saved[attacker]
        table.latest[attacker] = move
        if move.name and (saves or move.name not in saved):
            saved[move.name] = move


def _is_awaited(character):
    is_stunned = any(each.name == "Stunned" for each in character.conditions)
    return character.is_standing and not (character.hand.done or is_stunned)


async def _take_turn(table, line, hero):
    player = table.player(hero)
    if not table.find(hero).hand.rolled:
        await table.type("flux roll", person=player)
    for other in [table.handles[each.id] for each in table.party.characters]:
        while (downed := table.find(other)).rescue and downed.affinities[0] in table.find(hero).hand.dice:
            assert await table.press("give", downed.rescue.id, person=player)
    character = table.find(hero)
    if hero in table.ordered and not (character.hand.gave or character.hand.attacked):
        move, first = line.meant.get(hero) or (table.saved[hero][table.ordered[hero]], None)
        if target := _target_of_orders(table, character, first):
            await _strike(table, line, hero, move, {"target": (target,)}, player)
    assert await table.press("done", table.party.scene.battle.id, person=player)


def _target_of_orders(table, character, first=None):
    """The first who stands of the enemy that was meant, their last target, and all the others."""
    standing = [table.handles[each.id] for each in table.party.standing_enemies if each.known]
    last = character.last_target and table.handles[character.last_target.id]
    return next((each for each in (first, last, *standing) if each in standing), None)
