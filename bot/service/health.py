"""Damage, healing, wounds and rescues: who may, and what their words mean."""

from dataclasses import replace

from bot import dice
from bot.errors import Refusal, Stale
from bot.parsing import flux as flux_types
from bot.parsing import sheets, targets, text
from bot.rules import checks, damage, death, fatigue, healing, rescue, treatment, wounds
from bot.rules.names import key
from bot.rules.play import Step, require_awake
from bot.rules.state import Character, Enemy
from bot.rules.terms import DamageType, Effect, Flux, Pool, Severity, Status
from bot.service.campaign import PlayersHeal
from bot.service.table import Table, Who
from bot.store.journal import Filter


def deal_damage(table: Table, target: str, amount: str, type: DamageType, flux: Flux | None, note: str | None) -> None:
    if not table.campaign.settings.players_damage:
        table.require(Who.GM, "deal damage")
    victims = table.targets(target)
    if not all(isinstance(victim, Enemy) for victim in victims):
        table.require(Who.GM, "deal damage to characters")
    expression = dice.parse(amount)
    table.note = text.note(note) or expression.comment
    damage.deal(table.play, victims, expression.roll(table.play.roll), type, flux)


async def open_roll(table: Table, seq: int) -> checks.DiceRolled:
    roll = await _unanswered(table, seq, "That roll has already been applied. /undo takes it back.")
    if not isinstance(roll, checks.DiceRolled):
        raise Stale("That roll is no longer in the log. Use /damage.")
    return roll


async def apply_roll(table: Table, seq: int, target: str, type: DamageType, flux: Flux | None) -> None:
    roll = await open_roll(table, seq)
    total = roll.rolled.total
    table.note = "" if roll.secret else roll.comment
    rolled = dice.Rolled(str(total), (), total) if roll.secret else roll.rolled
    damage.deal(table.play, table.targets(target), rolled, type, flux)


def heal(table: Table, target: str, amount: str, pool: Pool, note: str | None) -> None:
    patients = table.targets(target)
    if not table.is_gm:
        allowed = table.campaign.settings.players_heal
        if allowed is PlayersHeal.NOTHING or (allowed is PlayersHeal.FHP_AND_THP and pool is Pool.HP):
            table.require(Who.GM, f"restore {pool.label}")
        if any(isinstance(patient, Enemy) for patient in patients):
            table.require(Who.GM, "heal an enemy")
        _require_someone_awake(table)
    expression = None if key(amount) in ("full", "max", "all") else dice.parse(amount)
    table.note = text.note(note) or (expression.comment if expression else "")
    healing.heal(table.play, patients, pool, expression.roll(table.play.roll) if expression else None)


def stabilize(table: Table, target: str, by: str) -> None:
    patients, means = table.characters(target), text.note(by)
    if not table.is_gm:
        _require_someone_awake(table)
    table.play.each(patients, lambda patient: rescue.wake(table.play, patient, means))


def give_die(table: Table, rescue_id: int, flux: Flux, picked: int | None) -> None:
    downed = _collapsed(table, rescue_id)
    table.about.add(downed.id)
    helper = table.presser(rescue.helpers(table.party, downed, by_gm=table.is_gm), picked)
    rescue.give(table.play, helper, downed, flux, by_gm=table.is_gm)


def give_care(table: Table, exhaustion_id: int, picked: int | None) -> None:
    patient = _collapsed(table, exhaustion_id)
    if patient.exhaustion and patient.exhaustion.cared_for:
        raise Stale(f"{patient.name} is already being cared for.")
    carer = table.presser([character for character in table.party.characters if character.acts], picked)
    fatigue.give_care(table.play, carer, patient)


def leave_behind(table: Table, collapse_id: int) -> None:
    death.kill(table.play, _collapsed(table, collapse_id), "left behind")


def add_wound(table: Table, target: str, choices: wounds.WoundChoices) -> None:
    choices = _read(choices, choices.effect)
    table.play.each(table.characters(target), lambda patient: wounds.inflict(table.play, patient, choices))


def edit_wound(table: Table, target: str, severity: Severity, choices: wounds.WoundChoices) -> None:
    def edit(patient: Character) -> None:
        effect = choices.effect or wounds.in_slot(patient, severity).effect
        wounds.edit(table.play, patient, severity, _read(choices, effect))

    table.play.each(table.characters(target), edit)


def pick_effect(table: Table, wound_id: int, choices: wounds.WoundChoices) -> None:
    for patient in table.party.characters:
        for wound in patient.wounds:
            if wound.id == wound_id and wound.effect is None:
                wounds.edit(table.play, patient, wound.severity, choices)
                return
    raise Stale("That wound is gone, or has its effect already. /wound edit changes one.")


async def wound_for_fumble(table: Table, seq: int, character_id: int) -> None:
    await _unanswered(table, seq, "That Fumble has had its wound already. /wound add gives another.")
    if (character := table.party.character(character_id)) is None:
        raise Stale("That character has left the party.")
    wounds.inflict(table.play, character, wounds.WoundChoices())


def treat(table: Table, patient: str | None, severity: Severity | None, help: int | None, helper: str | None) -> None:
    named = text.name(helper)
    if key(named) == "me" or targets.mentioned(named):
        named = table.character(named).name
    treatment.treat(table.play, table.own_character(patient), severity, help, named)


def treat_wound(table: Table, character_id: int, wound_id: int, help: int) -> None:
    patient = table.presser((), character_id)
    wound = next((wound for wound in patient.wounds if wound.id == wound_id), None)
    if wound is None:
        raise Refusal("That wound is gone. /character sheet shows the others.")
    treatment.treat(table.play, patient, wound.severity, help)


def _read(choices: wounds.WoundChoices, effect: wounds.EffectChoice | None) -> wounds.WoundChoices:
    detail = choices.detail
    if detail and effect == "random":
        raise Refusal("A random effect rolls its own detail. Leave the detail out, or pick the effect.")
    if detail:
        detail = flux_types.flux_type(detail).value if effect is Effect.VULNERABILITY else sheets.attribute(detail)
    return replace(choices, detail=detail, name=text.name(choices.name) or None)


def _collapsed(table: Table, id: int) -> Character:
    for character in table.party.characters:
        if any(collapse and collapse.id == id for collapse in (character.rescue, character.exhaustion)):
            return character
    raise Stale("That card was out of date: what it asked for is over. Nothing was spent.")


async def _unanswered(table: Table, seq: int, otherwise: str) -> Step:
    """The roll that a button follows up, as long as nothing that still stands has done so."""
    entry = await table.journal.entry(seq)
    if entry is None or entry.undone_by:
        raise Stale("That roll was undone.")
    if await table.journal.read(Filter(standing=True, answers=seq), after=seq):
        raise Stale(otherwise)
    table.answers = seq
    return entry.steps[0]


def _require_someone_awake(table: Table) -> None:
    own = table.characters_of(table.member)
    if not any(character.status is Status.OK for character in own):
        require_awake(own[0])
