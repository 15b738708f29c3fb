"""Turns an action's result into the party's next document, its journal entry, and the outcome."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.actions.base import Action
from bot.actions.clock import AskAboutTheNights
from bot.actions.imports import AskBeforeImporting, Imported
from bot.actions.rest import AskBeforeResting
from bot.campaign import document
from bot.campaign.document import AskedImport, AskedJourney, AskedRest, Campaign
from bot.migrations import FORMAT
from bot.rules.combat import battle
from bot.rules.combat.battle import BattleEnded, RoundBegan
from bot.rules.state import Party
from bot.rules.table.sheets import Edited, Removed
from bot.rules.table.waiting import waits
from bot.service.journal import encoding, entries, milestones, results
from bot.service.journal.entries import Entry, Opened
from bot.service.journal.previous_values import SCENE, PreviousValues
from bot.service.journal.results import Result
from bot.service.load.loading import LoadedParty
from bot.service.run.outcome import Outcome, PublicOutcome
from bot.service.timers import deadlines, reminders
from bot.service.views import secrets
from bot.service.views.view import View
from bot.store.journal import NewEntry, Publicity
from bot.store.parties import Update

_ENEMY_RENAMED = "A player took the name of a hidden enemy, which now has a number. `/enemy list` shows it."


def prepare(loaded: LoadedParty, action: Action, result: Result) -> tuple[Outcome, Update]:
    """Puts the result into the loaded campaign, and returns what to show and what to write."""
    campaign = loaded.campaign
    before = loaded.party
    entry = _entry(loaded, action, result) if result.steps else None

    campaign.party = result.party
    results.keep_endings(campaign, result.endings)
    notice = ""
    if entry:
        _note_entry(loaded, entry, before)
        if loaded.actor.is_gm:
            notice = campaign.notice
            campaign.notice = ""
        elif _renames_an_enemy(entry):
            campaign.notice = f"{campaign.notice}\n{_ENEMY_RENAMED}".strip()

    update = _update(loaded, action, result, entry)
    outcome = Outcome(
        public=_public_outcome(loaded, entry, before),
        action=action,
        entry=entry,
        by_gm=loaded.actor.is_gm,
        party=result.party,
        question=_question(campaign, action) or result.preview,
        notice=notice,
        messages_stale=update.messages_stale,
        due=update.due,
    )
    return outcome, update


def campaign_update(loaded: LoadedParty, links: Mapping[int, bool] | None = None) -> Update:
    """The write that saves the campaign as it now stands, with its reminders and deadlines brought in line.

    `links` are the places that are linked or unlinked in the same write.
    """
    campaign = loaded.campaign
    places = dict.fromkeys(loaded.stored.places, True) | dict(links or {})
    due: list[int] = []
    if any(places.values()):
        # Deadlines come first, since each wait that has one is given a reminder.
        due += deadlines.schedule(campaign, loaded.request.now)
        due += reminders.schedule(campaign, loaded.request.now)
    else:
        # With nowhere to warn anyone, nobody is chased or acted for.
        campaign.waits_began = {}
        campaign.reminders = {}
    text, remembered = document.encode(campaign)
    return Update(document=text, remembered=remembered, due=min(due, default=None))


def _update(loaded: LoadedParty, action: Action, result: Result, entry: Entry | None) -> Update:
    """The write that saves the campaign together with all else that an action changed."""
    users = loaded.actor.members.users
    stored = loaded.stored
    has_messages_to_redraw = (
        stored.has_live_messages or loaded.campaign.board or result.rewrites or result.party.scene.battle
    )
    return replace(
        campaign_update(loaded, result.links),
        # This mark is saved in the same commit as the action, so a restart finishes the redrawing.
        messages_stale=bool(entry and has_messages_to_redraw),
        new_users={member: user for member, user in users.items() if member not in stored.users},
        links=result.links,
        entry=_row(loaded, action, entry, result.revises) if entry else None,
        former_members=stored.users.keys() - users.keys(),
        rewrites=result.rewrites,
    )


def _public_outcome(loaded: LoadedParty, entry: Entry | None, before: Party) -> PublicOutcome:
    version_once_saved = loaded.stored.version + 1
    return PublicOutcome(
        entry=secrets.public_entry(entry) if entry else None,
        before=secrets.public_party(before),
        view=replace(View.of(loaded), version=version_once_saved),
        opened=entry.opened if entry else Opened(),
        user=loaded.request.user,
        is_new_play=entry is not None and entry.is_undoable and not entry.is_import,
    )


def _note_entry(loaded: LoadedParty, entry: Entry, before: Party) -> None:
    """Brings all that the campaign notes about its journal up to date with a new entry."""
    campaign = loaded.campaign
    _note_progress(campaign, entry)
    deadlines.note_orders(campaign, entry)
    deadlines.note_hand_over(campaign, entry)
    if entry.channel != campaign.channel and _moves_the_table(loaded, entry, before):
        campaign.channel = entry.channel


def _note_progress(campaign: Campaign, entry: Entry) -> None:
    campaign.last_entry = entry.seq
    if entry.is_undoable or entry.undoes:
        campaign.last_played = entry.seq
        campaign.asked_import = None
    if entry.undoes:
        campaign.last_revised = entry.undoes
    if entry.has(RoundBegan):
        campaign.round_began = (entry.opened.round, entry.seq)
        campaign.plans = {}
    if battle.begins_in(entry.steps):
        campaign.battle_began = entry.seq


def _renames_an_enemy(entry: Entry) -> bool:
    """Whether a player's entry edited an enemy, which it does only by taking that enemy's hidden name."""
    return any(isinstance(step, Edited) and step.enemy for step in entry.steps)


def _moves_the_table(loaded: LoadedParty, entry: Entry, before: Party) -> bool:
    """Whether an entry shows that the party plays where it was made. A GM may have a linked channel to themselves."""
    if not (loaded.is_at_the_table and entry.is_undoable and secrets.publicity(entry) is Publicity.PUBLIC):
        return False
    new_waits = {wait.key for wait in waits(loaded.party)} - {wait.key for wait in waits(before)}
    return bool(new_waits) or not loaded.actor.is_gm


def _question(campaign: Campaign, action: Action) -> AskedRest | AskedJourney | AskedImport | None:
    """What the action asks a GM to confirm, if it is one that only asks."""
    match action:
        case AskBeforeResting():
            return campaign.asked_rest
        case AskAboutTheNights():
            return campaign.asked_journey
        case AskBeforeImporting():
            return campaign.asked_import
    return None


def _entry(loaded: LoadedParty, action: Action, result: Result) -> Entry:
    """The journal entry for a result. The loaded campaign must still hold the party from before it."""
    request = loaded.request
    before = loaded.party
    after = result.party
    return Entry(
        version=FORMAT,
        seq=loaded.campaign.last_entry + 1,
        at=request.now,
        channel=request.channel if request.places else loaded.campaign.channel,
        by=loaded.actor.member,
        action=action,
        draws=result.draws,
        steps=tuple(result.steps),
        before=PreviousValues.changed(before, after),
        opened=result.opened or Opened.between(before, after),
        undoes=result.revises.seq if result.revises else 0,
        undone_steps=result.revises.steps if result.revises else (),
        enrolled=tuple(loaded.actor.members.users.keys() - loaded.stored.users.keys()),
        note=action.remark(),
        stand_in_for=_stood_in_for(loaded, action),
        by_button=request.by_button,
        named_groups=result.named_groups,
        rolled_dice=result.rolled_dice,
        barrier=entries.moves_the_scene(before, after) or action.is_import,
    )


def _stood_in_for(loaded: LoadedParty, action: Action) -> str:
    """The names of those whom a GM acted for in their players' place. An NPC has no player."""
    names = []
    for id in action.doers():
        character = loaded.party.character(id)
        if character and not character.npc and not loaded.actor.owns(character):
            names.append(character.name)
    return ", ".join(names)


def _row(loaded: LoadedParty, action: Action, entry: Entry, revised: Entry | None) -> NewEntry:
    """An entry as the store takes it, with all that the journal is searched by."""
    about = entry.before.ids | set(action.about())
    if revised:
        about |= revised.before.ids
    return NewEntry(
        seq=entry.seq,
        key=loaded.request.key,
        standing=entry.is_undoable,
        public=secrets.publicity(entry),
        about=about - {SCENE},
        changed=entry.changed,
        answers=action.answered_entry(),
        removes=entry.has(Removed, BattleEnded, Imported),
        weight=milestones.weight(entry),
        entry=encoding.encode(entry),
    )
