"""Reading an export as a party, and refusing one that play could not have led to. `export_shape` decodes the file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from bot import dice, limits
from bot.parsing import export_shape, file_kinds, flux, measures, text
from bot.parsing.export_shape import damaged
from bot.rules import overrides, stats
from bot.rules.combat import skills
from bot.rules.health import conditions
from bot.rules.play import C, Play
from bot.rules.state import DAY, Character, Clock, Enemy, Party, PendingAttack, Scene, Skill, Wound
from bot.rules.survival import fatigue, rest
from bot.rules.terms import Effect

_DERIVED = ("status", "fatigue")
"""What a file says of a character only for its readers. These follow from the rest of the sheet."""


@dataclass(frozen=True, slots=True)
class Export:
    """What an export's file holds."""

    name: str
    party: Party
    """Its ids are 0, and each character's player is a Discord id."""
    remarks: tuple[str, ...] = ()


def read(file: str) -> Export:
    """Reads an export of this format or of any earlier one."""
    if not file_kinds.looks_like_json(file):
        file_kinds.refuse_house_rules(file)
    document = export_shape.read(file)
    scene = _scene(document)
    party = Party(
        characters=tuple(_character(written, number) for number, written in enumerate(document.characters, 1)),
        enemies=tuple(_enemy(enemy, in_battle=document.battle is not None) for enemy in document.enemies),
        scene=scene,
        pending=tuple(map(_checked_attack, document.pending)),
        remembered_enemies=tuple(map(_enemy, document.remembered_enemies)),
        remembered_conditions=document.remembered_conditions,
    )
    return Export(text.name(document.name), party, tuple(_remarks_on_derived_values(document.characters, party)))


def _scene(document: export_shape.Document) -> Scene:
    house_rules = overrides.checked(document.house_rules)
    rules = overrides.ruleset(house_rules)
    limits.within("Tension", document.tension, 0, rules.tension.pool_size - 1)
    if paused := document.rest:
        camp = paused.camp
        # Planning the rest refuses a camp that the rules would not allow.
        rest.plan(rules, hours=camp.hours, thp=camp.thp, help=camp.help, nights=camp.nights)
        limits.within("The paused rest’s danger", camp.danger, 0, 10)
        limits.within("The paused rest’s night", paused.night, 1, camp.nights or 1)
        limits.within("The paused rest’s finished blocks", paused.blocks_done, 0, camp.hours)
        limits.within("The hours of the paused rest’s blocks", paused.block_hours, 0, limits.REST_HOURS)
        if camp.journey:
            limits.within("The hours of the journey’s last night", camp.journey.last_hours, 1, camp.hours)
            limits.within("The minute of the journey’s arrival", camp.journey.arrival.minute, 0, DAY - 1)
            limits.within(
                "The days to the journey’s arrival", camp.journey.arrival.day - document.day, 0, limits.DAYS_PASSED + 1
            )
    return Scene(
        clock=Clock(document.day, measures.hour(document.time, rules), rules.clock.day_turns_at),
        tension=document.tension,
        rations=document.rations,
        battle=document.battle,
        rest=document.rest,
        house_rules=house_rules,
    )


def _character(written: dict[str, Any], number: int) -> Character:
    """Reads one character. `number` is their place in the file, by which a refusal names one who has no name."""
    name = written.get("name")
    who = text.quoted(name) if isinstance(name, str) and name else f"character {number}"
    player = _player(written.get("player"), who)
    fields = {key: value for key, value in written.items() if key not in _DERIVED}
    try:
        character = msgspec.convert(fields | {"player": None}, Character)
    except msgspec.ValidationError as error:
        raise damaged(f"in {who}, {export_shape.in_plain_words(error)}") from None
    export_shape.check_keys(fields, msgspec.to_builtins(character), who)
    _check_character(character, who)
    wounds = sorted(character.wounds, key=lambda wound: wound.severity.position)
    return replace(
        _with_skills_and_items_sorted(character),
        player=player,
        name=_name(character.name),
        affinities=tuple(dict.fromkeys(character.affinities)),
        attributes={text.one_line(name).upper(): value for name, value in sorted(character.attributes.items())},
        wounds=tuple(map(_wound, wounds)),
    )


def _player(written: object, who: str) -> int | None:
    """Reads a Discord id. A file has it in quotes, since many tools round so long a number."""
    if written is None:
        return None
    if isinstance(written, str) and re.fullmatch("[0-9]{1,19}", written) and int(written) < 2**63:
        return int(written) or None
    raise damaged(f"the player of {who} is not a Discord id in quotes")


def _check_character(character: Character, who: str) -> None:
    slots = {wound.severity for wound in character.wounds}
    if len(slots) < len(character.wounds):
        raise damaged(f"{who} has two wounds in one slot")
    if character.dead and character.hp:
        raise damaged(f"{who} is dead but has HP")
    limits.within("The dice in a hand", len(character.hand.dice), 0, limits.FOCUS)


def _remarks_on_derived_values(written_characters: list[dict[str, Any]], party: Party) -> Iterator[str]:
    """Tells of each status or fatigue in the file that differs from what the sheet makes it."""
    for written, character in zip(written_characters, party.characters, strict=True):
        status = fatigue.settle(Play(party, roll=lambda _: 1), character).status
        derived = {"status": status, "fatigue": stats.fatigue(character, party.rules)}
        for key in _DERIVED:
            if key in written and written[key] != derived[key]:
                yield f"{character.name}’s {key} follows from the rest of the sheet, so it is {derived[key]}."


def _enemy(written: Enemy, *, in_battle: bool = False) -> Enemy:
    enemy = replace(
        _with_skills_and_items_sorted(written),
        name=_name(written.name),
        group=_name(written.group),
        sits_out=written.sits_out and in_battle and not written.group,
    )
    return replace(enemy, known=enemy.known and not enemy.in_reserve)


def _with_skills_and_items_sorted(creature: C) -> C:
    """Sorts skills from items: a skill with a count is an item, and an item with no count is one item.

    A skill with a limit gets its uses.
    """
    uncounted_skills = [_with_its_uses(skill) for skill in creature.skills if not skill.is_item]
    counted_skills = [skill for skill in creature.skills if skill.is_item]
    items = [item if item.is_item else replace(item, count=1) for item in creature.items]
    return replace(creature, skills=tuple(uncounted_skills), items=(*counted_skills, *items))


def _with_its_uses(skill: Skill) -> Skill:
    """A skill with a limit has all its uses, unless the file says how many are left."""
    return replace(skill, uses_left=skill.limit.uses) if skill.limit and skill.uses_left is None else skill


def _name(written: str) -> str:
    """A creature's or a group's name. One that shows as nothing gets a sign, since a party may have stored it."""
    if not written:
        return ""
    return text.name(written) or "␣"


def _checked_attack(attack: PendingAttack) -> PendingAttack:
    limits.within("The attackers of a pending attack", len(attack.blows), 1, limits.CHARACTERS)
    limits.within("The targets of a pending attack", len(attack.targets), 1, limits.CHARACTERS + limits.ENEMIES)
    for whole in attack.blows:
        limits.within("The blows of one use", len(whole.parts), 1, 2 * (limits.SKILLS_IN_A_ROW + 1))
    for blow in (part for whole in attack.blows for part in whole.parts):
        skills.check(blow.skill)
        limits.within("The items that a pending use took", blow.used_up, 0, len(attack.targets))
        limits.within("The bonuses of a pending attack", len(blow.bonuses), 0, limits.CONDITIONS)
        for bonus in blow.bonuses:
            conditions.check(bonus)
        for rolled in filter(None, (blow.rolled, blow.healing)):
            limits.within("A pending attack’s damage or healing", max(0, rolled.total))
            if dice.parse(rolled.expression, attributes=True).text != rolled.expression:
                raise damaged(f"the roll of {blow.attacker.name}’s pending attack is not plain dice")
    return attack


def _wound(wound: Wound) -> Wound:
    detail = flux.flux_type(wound.detail).value if wound.effect is Effect.VULNERABILITY else wound.detail
    return replace(wound, name=text.name(wound.name), detail=text.name(detail))
