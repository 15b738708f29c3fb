"""Turns an action's effects into the party's next document, its journal entry, and the outcome."""

import msgspec
from msgspec.structs import replace

from bot.actions.base import Action, GameAction
from bot.actions.rest import AskBeforeResting
from bot.rules.battle import RoundBegan
from bot.service import remembered
from bot.service.journal import endings, entries
from bot.service.journal.entries import Entry, Opened, undoable
from bot.service.journal.previous_values import SCENE, Parts
from bot.service.journal.results import Effects
from bot.service.load.loading import LoadedParty
from bot.service.run.outcome import Outcome
from bot.service.timers import deadlines, reminders
from bot.service.views import secrets, visits
from bot.store.journal import NewEntry
from bot.store.parties import Update


def prepare(loaded: LoadedParty, action: Action, effects: Effects) -> tuple[Outcome, Update]:
    campaign, actor, before = loaded.campaign, loaded.actor, loaded.party
    entry = _entry(loaded, action, effects) if effects.steps else None
    row = _row(action, entry, effects.revises, loaded.request.key) if entry else None
    campaign.party, notice = remembered.left_out_of(effects.party), ""
    endings.keep(campaign, effects.endings)
    if row and entry:
        campaign.last_entry = entry.seq
        if row.standing or effects.revises:
            campaign.last_played = entry.seq
        if RoundBegan(1) in entry.steps:
            campaign.battle_began = entry.seq
        if actor.member:
            visits.note_action(campaign.seats[actor.member], entry.seq, entry.at)
        deadlines.note(campaign, action, entry)
        if row.public and row.standing:
            campaign.channel = entry.channel
        if actor.is_gm:
            notice, campaign.notice = campaign.notice, ""

    update = replace(
        bookkeeping(loaded),
        messages_stale=bool(entry and (loaded.stored.has_live_messages or campaign.board or effects.rewrites)),
        new_users={member: user for member, user in actor.members.users.items() if member not in loaded.stored.users},
        links=effects.links,
        entry=row,
        also=[*effects.rewrites, *remembered.saving(loaded.stored.id, before, effects.party)],
    )
    outcome = Outcome(
        action=action,
        entry=entry,
        view=replace(loaded.view, version=loaded.stored.version + 1),
        before=secrets.public_party(before),
        user=loaded.request.user,
        by_gm=actor.is_gm,
        has_enemies=bool(effects.party.enemies or effects.party.remembered_enemies),
        question=campaign.asked_rest if isinstance(action, AskBeforeResting) else effects.preview,
        notice=notice,
        messages_stale=update.messages_stale,
        due=update.due,
    )
    return outcome, update


def bookkeeping(loaded: LoadedParty) -> Update:
    """The campaign as it now stands, with its reminders and deadlines brought in line."""
    campaign, now = loaded.campaign, loaded.request.now
    due = min([*reminders.schedule(campaign, now), *deadlines.schedule(campaign, now)], default=None)
    return Update(document=msgspec.json.encode(campaign).decode(), due=due)


def _entry(loaded: LoadedParty, action: Action, effects: Effects) -> Entry:
    request, before, after = loaded.request, loaded.party, effects.party
    return Entry(
        version=entries.VERSION,
        seq=loaded.campaign.last_entry + 1,
        at=request.now,
        channel=request.channel if request.places else loaded.campaign.channel,
        by=loaded.actor.member,
        action=action,
        faces=effects.faces,
        ids=effects.ids,
        steps=tuple(effects.steps),
        before=Parts.changed(before, after),
        opened=Opened.between(before, after),
        undoes=effects.revises.seq if effects.revises else 0,
        undone_steps=effects.revises.steps if effects.revises else (),
        enrolled=tuple(loaded.actor.members.users.keys() - loaded.stored.users.keys()),
        note=action.remark(),
        stand_in_for=_stood_in_for(loaded, action),
        rolled_dice=bool(effects.faces),
        barrier=entries.moves_the_scene(before, after) or (isinstance(action, GameAction) and action.is_import),
    )


def _stood_in_for(loaded: LoadedParty, action: Action) -> str:
    """Those whom a GM acted for in their players' place. An NPC has none."""
    doers = filter(None, map(loaded.party.character, action.doers()))
    return ", ".join(each.name for each in doers if not (loaded.actor.owns(each) or each.npc))


def _row(action: Action, entry: Entry, revised: Entry | None, key: int | None) -> NewEntry:
    changed = entry.changed
    return NewEntry(
        seq=entry.seq,
        key=key,
        standing=undoable(entry),
        public=secrets.publicity(entry),
        about={id for id in changed if id > SCENE}
        | set(action.about())
        | (revised.before.ids - {SCENE} if revised else set()),
        changed=changed,
        answers=action.follows(),
        entry=entries.encode(entry),
    )
