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
from bot.rules.state import Creature, Party, Skill
from bot.service.load.loading import LoadedParty
from bot.service.threads import in_thread

_NO_MEMBER_YET = -1


async def action_for(file: Export | Roster, loaded: LoadedParty) -> ImportParty | ImportRoster | AskBeforeImporting:
    """The action for a file that has been read. Only an export can remove anything."""
    members = loaded.actor.members
    if isinstance(file, Roster):
        return _of_a_roster(file, members)
    losses = await in_thread(_losses, file, loaded)
    return AskBeforeImporting(file, losses) if losses.need_confirming else _of_an_export(file, members.enrol)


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
    rows = [Row(row.line, row.sheet | {"player": members.enrol(row.user)}) if row.user else row for row in file.rows]
    return ImportRoster(replace(file, rows=rows))


def _of_an_export(file: Export, member_id: Callable[[int], int]) -> ImportParty:
    """`member_id` gives the id that takes the place of a Discord id."""
    characters = (replace(each, player=each.player and member_id(each.player)) for each in file.party.characters)
    return ImportParty(file.name, replace(file.party, characters=tuple(characters)), file.remarks)


def _losses(file: Export, loaded: LoadedParty) -> Losses:
    """Tries the import, which refuses a faulty file, and enrols nobody."""
    members, old = loaded.actor.members, loaded.party
    trial = Play(old, roll=lambda _: 1, last_id=loaded.campaign.last_id)
    _of_an_export(file, lambda user: members.find(user) or _NO_MEMBER_YET).apply(trial)
    new = trial.party
    staying = [(each, successor) for each in old.creatures if (successor := _successor(each, new))]
    enemies = tuple(each.name for each in old.enemies if not _successor(each, new))
    return Losses(
        characters=tuple(each.name for each in old.characters if not _successor(each, new)),
        enemies=enemies,
        skills={was.name: lost for was, now in staying if (lost := _missing(was.skills, now.skills_and_items))},
        items={was.name: lost for was, now in staying if (lost := _missing(was.items, now.skills_and_items))},
        remembered_enemies=_not_among(
            (each.name for each in old.remembered_enemies), (each.name for each in new.remembered_enemies)
        ),
        remembered_conditions=_not_among(
            (each.condition.name for each in old.remembered_conditions),
            (each.condition.name for each in new.remembered_conditions),
        ),
    )


def _successor(creature: Creature, imported: Party) -> Creature | None:
    """Who a creature is after an import. A character keeps their id, and an enemy only its name."""
    if character := imported.character(creature.id):
        return character
    namesake = targets.exact(creature.name, imported.enemies)
    return namesake if type(namesake) is type(creature) else None


def _missing(held: Sequence[Skill], kept: Sequence[Skill]) -> list[str]:
    return list(_not_among((each.name for each in held), (each.name for each in kept)))


def _not_among(names: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    kept = set(map(key, others))
    return tuple(name for name in names if key(name) not in kept)
