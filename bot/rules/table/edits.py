"""Editing a sheet, and what an edit may have left to be done."""

from dataclasses import replace
from typing import Any

from bot.errors import Refusal
from bot.rules import stats
from bot.rules.ability import require_alive
from bot.rules.combat import remembering, reserves
from bot.rules.health.rescue import go_down
from bot.rules.play import Play
from bot.rules.state import Character, Creature, Enemy, Party
from bot.rules.survival import rations
from bot.rules.survival.fatigue import CameRound
from bot.rules.table.sheet_summaries import changes
from bot.rules.table.sheets import (
    Edited,
    Sheet,
    Withdrew,
    admit,
    refuse_two_kinds_of_hp,
    rolled_hp,
    with_attributes_changed,
    with_its_attack_found,
)
from bot.rules.terms import Pool


def edit(play: Play, before: Creature, sheet: Sheet) -> None:
    """Changes the fields of a creature that the sheet gives.

    Raising a maximum heals nothing. A character whose HP is set to 0 goes down with no wound, and from 0 wakes.
    """
    before = play.current(before)
    if not sheet:
        raise Refusal("Name something to change, such as hp or defense.")
    if isinstance(before, Character) and sheet.keys() & {"hp", "fhp", "thp"}:
        require_alive(before)
    lost = _attributes_left_out(before, sheet)
    sheet = with_attributes_changed(sheet, before.attributes)
    after = admit(play, _edited(play, before, sheet))

    old_pools = stats.pools(before, play.rules)
    new_pools = stats.pools(after, play.rules)
    a_maximum_changed = old_pools.max_hp != new_pools.max_hp or old_pools.max_fhp != new_pools.max_fhp
    step = Edited(
        name=after.name,
        changes=changes(before, after),
        pools=new_pools if a_maximum_changed else None,
        creature=after.id,
        was_full=_pools_left_short(old_pools, new_pools, sheet),
        lost=lost,
        enemy=isinstance(after, Enemy),
    )
    play.tell(step, after)

    if isinstance(before, Enemy) and isinstance(after, Enemy):
        _after_editing_an_enemy(play, before, after, sheet)
    elif isinstance(before, Character) and isinstance(after, Character):
        _after_editing_a_character(play, before, after, sheet)


def _attributes_left_out(creature: Creature, sheet: Sheet) -> dict[str, int]:
    """The creature's attributes that are missing from the sheet's whole list of them, if it has one."""
    whole_list = sheet.get("attributes")
    if not whole_list:
        return {}
    return {name: modifier for name, modifier in creature.attributes.items() if name not in whole_list}


def _edited(play: Play, creature: Creature, sheet: Sheet) -> Creature:
    """The creature with the sheet's fields. A pool that the sheet does not set is cut to its new maximum."""
    fields: dict[str, Any] = dict(sheet)
    if isinstance(creature, Enemy):
        enters_the_battle = sheet.get("group") == "" and play.scene.battle
        if enters_the_battle and "name" not in sheet:
            (entered,) = reserves.enter(play, [creature])
            fields["name"] = entered.name
        fields |= _what_follows_for_an_enemy(play, creature, sheet)
    edited = with_its_attack_found(replace(creature, **fields), sheet)
    cut = stats.cut_to_maxima(edited, play.rules)
    return replace(edited, hp=sheet.get("hp", cut.hp), fhp=sheet.get("fhp", cut.fhp))


def _pools_left_short(old: stats.Pools, new: stats.Pools, sheet: Sheet) -> tuple[Pool, ...]:
    """The pools that were full until their maximum rose, and that the sheet does not set."""
    pools = []
    if "hp" not in sheet and old.hp == old.max_hp == new.hp < new.max_hp:
        pools.append(Pool.HP)
    if "fhp" not in sheet and new.hp and old.fhp == old.max_fhp == new.fhp < new.max_fhp:
        pools.append(Pool.FHP)
    return tuple(pools)


def _what_follows_for_an_enemy(play: Play, enemy: Enemy, sheet: Sheet) -> dict[str, Any]:
    """The other fields of an enemy that change with those that the sheet gives."""
    refuse_two_kinds_of_hp(sheet)
    fields: dict[str, Any] = {}
    if "max_hp" in sheet or "hp_dice" in sheet:
        hp_dice = sheet.get("hp_dice", "")
        fields["hp_dice"] = hp_dice
        fields["max_hp"] = rolled_hp(play, enemy.id, hp_dice) or sheet["max_hp"]
    if "latest_attack" in sheet:
        fields["repeats_latest"] = False
    if "group" in sheet:
        goes_into_reserve = bool(sheet["group"])
        fields["sits_out"] = False
        fields["known"] = not goes_into_reserve and (enemy.known or play.scene.battle is not None)
        fields["withdrawn"] = goes_into_reserve and (enemy.known or enemy.withdrawn)
    if sheet.get("hp") == 0:
        fields["conditions"] = ()
    return fields


def _after_editing_an_enemy(play: Play, before: Enemy, after: Enemy, sheet: Sheet) -> None:
    remembering.follow_an_edit(play, before.name, after, sheet.keys())
    if before.known and not after.known:
        play.tell(Withdrew(before.name), after)
    elif after.known and not before.known:
        play.tell(reserves.Revealed((after.name,)), after)


def _after_editing_a_character(play: Play, before: Character, after: Character, sheet: Sheet) -> None:
    if sheet.get("fhp"):
        after = play.put(replace(after, fhp_age_minutes=0))
    if before.hp and not after.hp:
        go_down(play, after)
    elif after.hp and not before.hp:
        play.put(replace(after, rescue=None))
        play.tell(CameRound(after.name, after.status), after)
    if before.away:
        rations.feed_on_return(play, play.current(after))


def is_as_edited(party: Party, edit: Edited) -> bool:
    """Whether the creature's pools are still as that edit left them."""
    creature = party.creature(edit.creature)
    return creature is not None and stats.pools(creature, party.rules) == edit.pools


def lowers_a_maximum(edit: Edited) -> bool:
    return any(each.field in ("Max HP", "Max FHP") and int(each.after) < int(each.before) for each in edit.changes)


def still_lost(party: Party, edit: Edited) -> dict[str, int]:
    """The attributes that an edit left out, and that have not been put back."""
    character = party.character(edit.creature)
    if character is None:
        return {}
    return {name: value for name, value in edit.lost.items() if name not in character.attributes}
