"""Joining by a form, and seeing and editing a sheet."""

from collections.abc import Awaitable, Collection

from bot.actions.healing import FillPools
from bot.actions.sheets import CreateCharacter, EditCharacter
from bot.campaign.permissions import AlreadyPlayed, NeedsGm, NotAMember, Who
from bot.errors import Expired, Refusal, Stale, slash
from bot.frontend.buttons.press import Press, handles
from bot.parsing import sheet_form
from bot.parsing.sheets import remarks
from bot.rules.table import edits
from bot.rules.table.sheets import Edited, Sheet
from bot.service.load.loading import NoParty
from bot.service.load.lookup import Lookup
from bot.service.revise import revisable
from bot.service.views import history
from bot.service.views.view import View
from bot.ui import replies
from bot.ui.cards import sheet_forms
from bot.ui.kit.controls import Button, ButtonAction, Route
from bot.ui.kit.message import Reply
from bot.ui.screens import status


class _Unchanged(Refusal):
    """A form was sent as it opened."""


@handles(ButtonAction.SHEET)
async def my_sheet(press: Press) -> Reply:
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    own = find.actor.characters
    character = own[0] if own else find.presser(find.party.characters, press.picked)
    return press.ask(status.sheet(View.of(find.loaded), character, find.actor))


@handles(ButtonAction.JOIN, ButtonAction.JOIN_AGAIN)
async def ask_for_a_sheet(press: Press) -> Reply:
    """Opens the form for a new character. Someone who plays one already is told so first."""
    actor = (await press.load_for_reading(Who.ANYONE)).actor
    living = [character for character in actor.characters if not character.dead]
    if living and press.route.action is ButtonAction.JOIN:
        return Reply([sheet_forms.already_playing(actor.party_id, living[0], may_join=actor.settings.joining)])
    if not actor.settings.joining:
        actor.require_gm("add characters to it")
    draft = sheet_forms.draft_in(press.pressed_text)
    return Reply(form=sheet_forms.to_join(actor.party_id, actor.campaign.name, draft))


@handles(ButtonAction.JOIN_FORM)
async def join(press: Press) -> Reply:
    def action(find: Lookup) -> CreateCharacter:
        fields = _typed_in(press) | {"player": find.actor.member}
        find.remarks += remarks(fields["name"], fields, in_battle=bool(find.party.scene.battle))
        return CreateCharacter(fields)

    again = Button("Try again", Route(ButtonAction.JOIN_AGAIN, press.route.party), style="success")
    return await _or_another_try(press, press.run(CreateCharacter, action), again)


@handles(ButtonAction.EDIT)
async def ask_what_changes(press: Press, character_id: int, mark_of_draft: int | None = None) -> Reply:
    """Opens the form that edits a sheet. After a refusal it holds what was typed, unless the sheet has changed."""
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    character = find.presser((), character_id)
    # Whoever could not make even an edit that changes nothing is refused before they fill in the form.
    EditCharacter(character.id, {"max_hp": character.max_hp}).permit(find.actor)
    draft_is_current = mark_of_draft == sheet_forms.mark_of(character)
    draft = sheet_forms.draft_in(press.pressed_text) if draft_is_current else {}
    return Reply(form=sheet_forms.to_edit(press.route.party, character, find.party.rules, draft))


@handles(ButtonAction.EDIT_FORM)
async def edit(press: Press, character_id: int, mark: int) -> Reply:
    def action(find: Lookup) -> EditCharacter:
        character = find.presser((), character_id)
        if sheet_forms.mark_of(character) != mark:
            raise Refusal(f"{character.name}’s sheet has changed since that form opened, so nothing changed now.")
        typed = _typed_in(press, character.attributes)
        fields = sheet_form.changes(character, typed, find.party.rules)
        if not fields:
            raise _Unchanged(f"That is what {character.name}’s sheet says already.")
        find.remarks += remarks(character.name, fields)
        return EditCharacter(character.id, fields)

    again = Button("Try again", Route(ButtonAction.EDIT, press.route.party, (character_id, mark)))
    return await _or_another_try(press, press.run(EditCharacter, action), again)


@handles(ButtonAction.FILL)
async def fill_pools(press: Press, seq: int) -> Reply:
    """Fills the pools that were full until an edit raised their maximum."""

    async def action(find: Lookup) -> FillPools:
        entry = await revisable.entry_at(find.loaded, seq)
        its_edits = [step for step in entry.steps if isinstance(step, Edited) and edits.is_as_edited(find.party, step)]
        pools = tuple((edit.creature, pool) for edit in its_edits for pool in edit.was_full)
        if not entry.counts or not pools:
            raise Stale(f"That offer is out of date: the pools have changed since. {slash('heal')} fills one.")
        creature_id, _ = pools[0]
        if await history.lowered_a_maximum(find.loaded, creature_id, before=seq):
            find.actor.require_gm("fill a pool whose maximum was lowered before")
        return FillPools(seq, pools)

    return await press.run(FillPools, action)


@handles(ButtonAction.KEEP_ATTRIBUTES)
async def keep_attributes(press: Press, seq: int) -> Reply:
    """Gives a character back the attributes that an edit left out."""

    async def action(find: Lookup) -> EditCharacter:
        out_of_date = Stale(
            f"That offer is out of date: the sheet has changed since. {slash('character edit')} sets attributes."
        )
        entry = await revisable.entry_at(find.loaded, seq)
        edit = entry.steps[0]
        if entry.undone_by or not isinstance(edit, Edited):
            raise out_of_date
        lost = edits.still_lost(find.party, edit)
        if not lost:
            raise out_of_date
        character = find.presser((), edit.creature)
        attributes = lost | character.attributes
        return EditCharacter(character.id, {"attributes": dict(sorted(attributes.items()))})

    return await press.run(EditCharacter, action)


def _typed_in(press: Press, attributes: Collection[str] = ()) -> Sheet:
    """Reads the sheet that was typed into a form."""
    texts = [press.field(field) for field in sheet_forms.FIELDS]
    return sheet_form.read(*texts, known=attributes)


async def _or_another_try(press: Press, attempt: Awaitable[Reply], again: Button) -> Reply:
    """Awaits the attempt. If what was typed is refused, the answer keeps it, with a button that reopens the form."""
    try:
        return await attempt
    except (Expired, NoParty, NotAMember, NeedsGm, AlreadyPlayed, _Unchanged):
        # These are no mistakes in what was typed.
        raise
    except Refusal as refusal:
        (answer,) = replies.refusal(refusal).messages
        draft = {field: press.field(field) for field in sheet_forms.FIELDS}
        return Reply([sheet_forms.another_try(answer, draft, again)])
