"""Turns an action's result into the party's next document, its journal entry, and the outcome."""

from msgspec.structs import replace

from bot.actions.base import Action
from bot.actions.imports import AskBeforeImporting, Imported
from bot.actions.rest import AskBeforeResting
from bot.campaign import document
from bot.campaign.document import AskedImport, AskedRest, Campaign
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


def _note_progress(campaign: Campaign, entry: Entry) -> None:
    campaign.last_entry = entry.seq
    if entry.is_undoable or entry.undoes:
        campaign.last_played = entry.seq
        campaign.asked_import = None
    if entry.has(RoundBegan):
        campaign.round_began, campaign.plans = (entry.opened.round, entry.seq), {}
    if battle.begins_in(entry.steps):
        campaign.battle_began = entry.seq


_RENAMED = "A player took the name of a hidden enemy, which now has a number. `/enemy list` shows it."
_AFTER_AN_ENTRY = (_note_progress, deadlines.note_orders, deadlines.note_hand_over)


def prepare(loaded: LoadedParty, action: Action, result: Result) -> tuple[Outcome, Update]:
    """Puts the result into the loaded campaign, and returns what to show and what to write."""
    campaign, actor, before, notice = loaded.campaign, loaded.actor, loaded.party, ""
    entry = _entry(loaded, action, result) if result.steps else None
    campaign.party = result.party
    results.keep_endings(campaign, result.endings)
    if entry:
        for note in _AFTER_AN_ENTRY:
            note(campaign, entry)
        if entry.channel != campaign.channel and _moves_the_table(loaded, entry, before):
            campaign.channel = entry.channel
        if actor.is_gm:
            notice, campaign.notice = campaign.notice, ""
        elif any(isinstance(step, Edited) and step.enemy for step in entry.steps):
            campaign.notice = f"{campaign.notice}\n{_RENAMED}".strip()
    update = replace(
        campaign_update(loaded),
        messages_stale=bool(entry and (loaded.stored.has_live_messages or campaign.board or result.rewrites)),
        new_users={member: user for member, user in actor.members.users.items() if member not in loaded.stored.users},
        links=result.links,
        entry=entry and _row(loaded, action, entry, result.revises),
        former_members=loaded.stored.users.keys() - actor.members.users.keys(),
        rewrites=result.rewrites,
    )
    public = PublicOutcome(
        entry=entry and secrets.public_entry(entry),
        before=secrets.public_party(before),
        view=replace(View.of(loaded), version=loaded.stored.version + 1),
        opened=entry.opened if entry else Opened(),
        user=loaded.request.user,
        is_new_play=bool(entry and entry.is_undoable and not entry.is_import),
    )
    outcome = Outcome(
        public=public,
        action=action,
        entry=entry,
        by_gm=actor.is_gm,
        party=result.party,
        question=_question(campaign, action) or result.preview,
        notice=notice,
        messages_stale=update.messages_stale,
        due=update.due,
    )
    return outcome, update


def campaign_update(loaded: LoadedParty) -> Update:
    """The write that saves the campaign as it now stands, with its reminders and deadlines brought in line."""
    campaign, now = loaded.campaign, loaded.request.now
    due = min([*deadlines.schedule(campaign, now), *reminders.schedule(campaign, now)], default=None)
    text, remembered = document.encode(campaign)
    return Update(document=text, remembered=remembered, due=due)


def _moves_the_table(loaded: LoadedParty, entry: Entry, before: Party) -> bool:
    """Whether an entry shows that the party plays where it was made. A GM may have a linked channel to themselves."""
    if not (loaded.is_at_the_table and entry.is_undoable and secrets.publicity(entry) is Publicity.PUBLIC):
        return False
    new_waits = {wait.key for wait in waits(loaded.party)} - {wait.key for wait in waits(before)}
    return bool(new_waits) or not loaded.actor.is_gm


def _question(campaign: Campaign, action: Action) -> AskedRest | AskedImport | None:
    match action:
        case AskBeforeResting():
            return campaign.asked_rest
        case AskBeforeImporting():
            return campaign.asked_import
    return None


def _entry(loaded: LoadedParty, action: Action, result: Result) -> Entry:
    request, before, after = loaded.request, loaded.party, result.party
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
        rolled_dice=result.rolled_dice,
        barrier=entries.moves_the_scene(before, after) or action.is_import,
    )


def _stood_in_for(loaded: LoadedParty, action: Action) -> str:
    """The names of those whom a GM acted for in their players' place. An NPC has no player."""
    doers = filter(None, map(loaded.party.character, action.doers()))
    return ", ".join(each.name for each in doers if not (loaded.actor.owns(each) or each.npc))


def _row(loaded: LoadedParty, action: Action, entry: Entry, revised: Entry | None) -> NewEntry:
    about = entry.before.ids | set(action.about()) | (revised.before.ids if revised else set())
    return NewEntry(
        seq=entry.seq,
        key=loaded.request.key,
        standing=entry.is_undoable,
        public=secrets.publicity(entry),
        about=about - {SCENE},
        changed=entry.changed,
        answers=action.follows(),
        removes=entry.has(Removed, BattleEnded, Imported),
        weight=milestones.weight(entry),
        entry=encoding.encode(entry),
    )
