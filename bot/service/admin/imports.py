"""Files as the actions that bring them in, and the question that comes first if one would remove something."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.actions.imports import AskBeforeImporting, ImportParty
from bot.actions.rosters import ImportRoster
from bot.campaign.document import Losses
from bot.campaign.members import Members
from bot.errors import Stale, slash
from bot.parsing import targets
from bot.parsing.exports import Export
from bot.parsing.roster import Roster, Row
from bot.rules.names import key
from bot.rules.play import Play
from bot.rules.state import Creature, Enemy, Party, Skill
from bot.service.load.loading import LoadedParty
from bot.service.threads import in_thread

_NO_MEMBER_YET = -1


async def action_for(file: Export | Roster, loaded: LoadedParty) -> ImportParty | ImportRoster | AskBeforeImporting:
    """The action for a file that has been read. Only an export can remove anything."""
    members = loaded.actor.members
    if isinstance(file, Roster):
        return _of_a_roster(file, members)
    losses = await in_thread(_losses, file, loaded)
    if losses.need_confirming:
        return AskBeforeImporting(file, losses)
    return _of_an_export(file, members.enrol)


def confirmed(loaded: LoadedParty, id: int) -> ImportParty:
    """The import that the preview with this id showed."""
    asked = loaded.campaign.asked_import
    if asked is None or asked.id != id:
        raise Stale(
            "That preview is out of date: it was answered, or play has moved on. Nothing changed now. "
            f"{slash('party import')} with the same file shows a new one."
        )
    return _of_an_export(asked.file, loaded.actor.members.enrol)


def withdraw(loaded: LoadedParty, id: int) -> bool:
    """Forgets the import that the preview with this id showed, and returns whether it was still waiting."""
    campaign = loaded.campaign
    if campaign.asked_import is None or campaign.asked_import.id != id:
        return False
    loaded.actor.require_gm("cancel an import")
    campaign.asked_import = None
    return True


def _of_a_roster(file: Roster, members: Members) -> ImportRoster:
    """The action that imports a roster. It enrols each player that the roster names."""
    rows = []
    for row in file.rows:
        if row.user:
            row = Row(row.line, row.sheet | {"player": members.enrol(row.user)})
        rows.append(row)
    return ImportRoster(replace(file, rows=rows))


def _of_an_export(file: Export, member_id: Callable[[int], int]) -> ImportParty:
    """The action that imports an export. `member_id` gives the id that takes the place of each Discord id."""
    characters = []
    for character in file.party.characters:
        if character.player:
            character = replace(character, player=member_id(character.player))
        characters.append(character)
    return ImportParty(file.name, replace(file.party, characters=tuple(characters)), file.remarks)


def _losses(file: Export, loaded: LoadedParty) -> Losses:
    """All that importing a file would remove from the party."""
    old = loaded.party
    new = _party_if_imported(file, loaded)
    skills = {}
    items = {}
    for creature in old.creatures:
        successor = _successor(creature, new)
        if successor is None:
            continue
        if lost_skills := _missing(creature.skills, successor.skills_and_items):
            skills[creature.name] = lost_skills
        if lost_items := _missing(creature.items, successor.skills_and_items):
            items[creature.name] = lost_items
    return Losses(
        characters=tuple(character.name for character in old.characters if not _successor(character, new)),
        enemies=tuple(enemy.name for enemy in old.enemies if not _successor(enemy, new)),
        skills=skills,
        items=items,
        remembered_enemies=_not_among(
            (enemy.name for enemy in old.remembered_enemies), (enemy.name for enemy in new.remembered_enemies)
        ),
        remembered_conditions=_not_among(
            (remembered.condition.name for remembered in old.remembered_conditions),
            (remembered.condition.name for remembered in new.remembered_conditions),
        ),
    )


def _party_if_imported(file: Export, loaded: LoadedParty) -> Party:
    """Tries the import, and returns the party that it would leave. That refuses a faulty file, and enrols nobody."""
    members = loaded.actor.members
    action = _of_an_export(file, lambda user: members.find(user) or _NO_MEMBER_YET)
    trial = Play(loaded.party, roll=lambda _: 1, last_id=loaded.campaign.last_id)
    action.apply(trial)
    return trial.party


def _successor(creature: Creature, imported: Party) -> Creature | None:
    """Who a creature is after an import. A character keeps their id, and an enemy only its name."""
    if character := imported.character(creature.id):
        return character
    if isinstance(creature, Enemy):
        return targets.exact(creature.name, imported.enemies)
    return None


def _missing(held: Sequence[Skill], kept: Sequence[Skill]) -> list[str]:
    """The names of the skills or items that are held, and not kept."""
    return list(_not_among((skill.name for skill in held), (skill.name for skill in kept)))


def _not_among(names: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    kept = set(map(key, others))
    return tuple(name for name in names if key(name) not in kept)
