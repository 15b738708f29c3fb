"""Actions are data: each has a permission, each step has words, and a journal can be played again."""

import subprocess
import sys
from dataclasses import fields

import msgspec
import pytest

from bot.actions.base import Action, GameAction, PartyAction
from bot.actions.battle import NextRound
from bot.actions.damage import Damage
from bot.actions.party import Housekeeping
from bot.actions.tension import AddTension
from bot.campaign.permissions import Who
from bot.frontend.buttons.press import HANDLERS
from bot.rules.health import damage, rescue, wounds
from bot.rules.play import Play, Step
from bot.rules.state import Party
from bot.rules.table.sheets import SheetStep
from bot.rules.terms import DamageType
from bot.service.journal import encoding
from bot.service.journal.previous_values import PreviousValues
from bot.service.load.loading import Request
from bot.store.journal import Filter
from bot.ui.kit.controls import ButtonAction
from bot.ui.steps import describe
from tests.random_play import RandomPlay
from tests.rules.tabletop import Tabletop, flat, hero


def ours(base):
    """The classes of the bot that have a tag of their own, and so are stored."""
    family = encoding.tagged_types(base).values()
    return [each for each in family if each.__module__.startswith("bot.") and each.__struct_config__.tag.islower()]


class FromTheJournal(Play):
    """Has no dice and no ids but those that the entry stored."""

    def __init__(self, party, entry):
        super().__init__(party, roll=None)
        self._stored = {key: iter(drawn) for key, drawn in entry.draws.items()}

    def _draw(self, purpose, key, sides):
        return next(self._stored[key])


def test_every_step_is_put_into_words():
    fallback = describe.dispatch(object)
    assert [step for step in ours(Step) if describe.dispatch(step) is fallback] == [encoding.Unreadable]
    assert len(ours(Step)) > 45 and not {Housekeeping, SheetStep} & set(ours(Step))


def test_every_action_says_who_may_ask_for_it_and_what_it_does():
    for action in ours(Action):
        assert isinstance(action.who, Who), action
        assert getattr(action, "apply", None) not in (GameAction.apply, PartyAction.apply), action
    assert len(ours(Action)) > 40


def test_every_control_has_a_handler():
    assert HANDLERS.keys() == set(ButtonAction)


def test_undo_knows_every_field_of_a_party():
    assert {each.name for each in fields(Party)} <= set(PreviousValues.__struct_fields__)


async def test_a_hit_in_the_same_entry_as_a_new_round_has_a_receipt(world, monkeypatch):
    begin = NextRound.apply

    def with_a_hit(action, play):
        begin(action, play)
        Damage((play.party.characters[2].id,), "4").apply(play)

    monkeypatch.setattr(NextRound, "apply", with_a_hit)
    await world.gm("battle start")
    receipt, card = (await world.gm("battle next")).posts
    assert "**Oren** takes 4 DMG" in receipt.text and "Roll Flux" in card.buttons


async def test_an_action_by_the_bot_enrols_nobody_and_upsets_no_other_party(world):
    elsewhere = world.gm.at(world.guild.create_text_channel("deep"))
    await elsewhere("party create", name="Delvers")
    runner, members = world.bot.dispatcher.runner, await world.bot.db.fetch("SELECT * FROM members")
    for party in (1, 2, 1):
        await runner.run(Request.by_the_bot(party, now=1), AddTension, lambda _: AddTension(), lambda _: None)
        await runner.update_campaign(Request.by_the_bot(party, now=1), lambda _: None)
    assert await world.bot.db.fetch("SELECT * FROM members") == members
    assert "· Fluxward\n⏳ **Tension 1 → 2**" in await world.gm("log")


@pytest.mark.parametrize(
    ("parent", "options", "problem"),
    [("Base", {"tag": "hit"}, "share the tag 'hit'"), ("Hit", {}, "share the tag 'hit'"), ("Base", {}, "has no tag")],
)
def test_a_mistake_in_a_tag_is_named(parent, options, problem):
    base = msgspec.defstruct("Base", [], tag_field="action")
    parents = {"Base": base, "Hit": msgspec.defstruct("Hit", [], bases=(base,), tag="hit")}
    mistaken = msgspec.defstruct("Stab", [], bases=(parents[parent],), **options)
    with pytest.raises(TypeError, match=f"{mistaken.__name__} .*{problem}"):
        encoding.tagged_types(base)


def test_an_action_with_a_mistake_in_its_tag_keeps_the_bot_from_being_made():
    program = "import bot.app, bot.actions.damage as d\nclass Stab(d.Damage, frozen=True): pass\nbot.create_bot('x')"
    assert (
        b"Stab and Damage share the tag" in subprocess.run([sys.executable, "-c", program], capture_output=True).stderr
    )


def test_two_rules_given_one_value_of_a_character_both_count():
    table = Tabletop(hero())
    kael = table["Kael"]
    for amount in (3, 4):
        damage.hit(table, kael, flat(amount), DamageType.NORMAL)
    wounds.inflict(table, kael, wounds.WoundChoices())
    assert (table["Kael"].hp, len(table["Kael"].wounds)) == (13, 1)
    rescue.collapse(table, kael)
    rescue.wake(table, kael)
    assert (table["Kael"].status, len(table["Kael"].wounds)) == ("ok", 2)


@pytest.mark.parametrize("seed", range(2))
async def test_a_journal_played_again_from_its_actions_and_dice_reaches_the_same_state(world, no_redrawing, seed):
    play = RandomPlay(world, 500 + seed)
    for move in range(200):
        await play.move()
        if move == 100:
            await world.gm("party import", file=("party.json", (await world.gm("party export"))[0].file))
    loaded, party, kinds = await world.loaded(), Party(), set()
    async for entry in loaded.journal.walk(Filter()):
        if isinstance(entry.action, GameAction):
            again = FromTheJournal(party, entry)
            entry.action.apply(again)
            # An import's entry ends in a comparison of the two states, which the action does not make.
            assert tuple(again.steps) == (entry.steps[:-1] if entry.action.is_import else entry.steps)
            party = again.party
            kinds.add(type(entry.action))
    assert party == loaded.party and len(kinds) > 15
