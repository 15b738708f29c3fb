"""The six laws of corrections, over random play. LAW_SEEDS=40 tries that many scripts for each."""

import os
import re

import pytest

from tests.laws import slips
from tests.laws.author import SECRET_NUMBERS
from tests.laws.table import HEROES
from tests.laws.trial import Trial


def seeds(*usual):
    return pytest.mark.parametrize("trial", range(int(os.environ.get("LAW_SEEDS", 0))) or usual, indirect=True)


@pytest.fixture(autouse=True)
def redrawing(request):
    """Only two laws are about posted messages."""
    if request.function not in (test_taking_a_revision_back_is_exact, test_a_revision_reveals_nothing_by_accident):
        request.getfixturevalue("no_redrawing")


@pytest.fixture
async def trial(empty_world, request, monkeypatch):
    return await Trial(empty_world, request.param, monkeypatch).begin()


@seeds(0)
async def test_only_what_is_named_changes(trial):
    async for _ in trial.revisions(slips.of_attacks, most=10):
        if len(trial.made) % 5 == 0:
            await trial.oracle()
    await trial.oracle()


@seeds(4)
async def test_a_die_belongs_to_its_purpose_and_its_creature(trial):
    async for _, revised in trial.revisions(slips.of_dice, most=7):
        said = sum(map(int, re.findall(r"(\d+) new di", revised.preview)))
        assert said <= revised.dice_rolled, revised
        if len(trial.made) == 1:
            await trial.oracle()
            assert said == len(trial.dealer.unrecorded), revised
    await trial.oracle()


@seeds(5)
async def test_an_action_follows_the_thing_that_it_meant(trial):
    async for _ in trial.revisions(slips.of_wounds, most=3):
        oracle = await trial.oracle()
        dropped = {trial.table.entries[line.number] for line in trial.script if line.number not in oracle.entries}
        assert set(map(int, re.findall(r"Entry (\d+) [^\n]*DROPPED", await trial.log()))) == dropped, trial


@seeds(6)
async def test_taking_a_revision_back_is_exact(trial):
    world, table = trial.world, trial.table
    await world.settle()
    posts = world.posts(table.gm.channel)

    async def as_it_stands():
        await world.wait(seconds=15)
        return table.party, _working_controls(trial), *map(_lasting_text, posts), *(post.controls for post in posts)

    before, candidates = await as_it_stands(), list(slips.of_any_kind(trial))
    telling = [slip for slip in slips.of_results(trial) if slip.comes_first]
    for slip in [*telling, *trial.chance.sample(list(slips.of_wounds(trial)), 2), *trial.chance.sample(candidates, 5)]:
        if revised := await trial.revise(slip):
            await world.settle()
            label = "Undo" if slip.right else "Redo"
            receipt = next(post for post in revised.receipt.posts if label in post.buttons)
            taken_back = await trial.confirmed(table.gm.press(receipt, label))
            for now, was in zip(await as_it_stands(), before, strict=True):
                assert now == was, slip
            assert not [post for post in taken_back.receipt.posts if "###" in post.text], slip


@seeds(7)
async def test_the_preview_tells_the_whole_truth(trial):
    was = trial.table
    before = was.party
    async for slip, revised in trial.revisions(slips.of_results, most=4):
        now = await trial.oracle()
        _check_result(slip, revised, was, now)
        for hero in HEROES:
            _check_status(hero, revised, before, was, now)
        dropped = {
            trial.table.entries[number] for number in was.entries.keys() - now.entries.keys() - {slip.line.number}
        }
        assert _entries_called_dropped(revised.preview) == dropped, revised
        for name in now.names_known - trial.table.names_known:
            assert name in _to_be_learnt(revised), revised
        trial.table.names_known |= now.names_known
        was, before = now, trial.table.party


@seeds(10)
async def test_a_revision_reveals_nothing_by_accident(trial):
    table, player = trial.table, trial.table.player("Kael")
    known = set(table.names_known)
    assert table.names_had - known
    async for slip, revised in trial.revisions(slips.of_secrets, most=8):
        known |= {name for name in table.names_had if name in _to_be_learnt(revised)}
        await trial.world.wait(seconds=15)
        posts = [*trial.world.posts(table.gm.channel), *(await player("recap")).posts, *(await player("status")).posts]
        seen = "\n".join([await trial.log(player), *(post.everything for post in posts)])
        secrets = "|".join([SECRET_NUMBERS, "Undercroft", "Wings", *(table.names_had - known)])
        assert not re.findall(f".*(?:{secrets}).*", seen), slip


def _lasting_text(post):
    """Leaves out a card's small print, which ends with the latest news, and the effect that a redrawn receipt gains."""
    if "###" in post.text:
        return [line for line in post.text.splitlines() if not line.startswith("-# ")]
    return re.sub(r"(?m)^(🩸 .* wound) \(.*\)$", r"\1", post.text).splitlines()


def _working_controls(trial):
    """What all the controls in the channel act on, other than those of the revisions' own receipts."""
    routes = (
        each["custom_id"].split(":") for post in trial.world.posts(trial.table.gm.channel) for each in post.controls
    )
    return {(action, ids) for _, action, _, ids, *_ in routes if action not in ("undo", "redo")}


def _check_result(slip, revised, was, now):
    """A corrected hit on one character is told as its damage before and after."""
    old, new = (re.findall(r"takes (\d+) DMG", each.answers.get(slip.line.number, "")) for each in (was, now))
    if slip.right and "target" not in slip.right and len(old) == len(new) == 1 and old != new:
        assert f"{old[0]} → {new[0]} DMG" in revised.told, revised


def _check_status(hero, revised, before, was, now):
    """Each change in when a character goes down, or in how they end up, is told, and no other is."""
    character = now.find(hero)
    first = next(each for each in before.characters if each.name.endswith(hero))
    told = " ".join(re.findall(rf"^\*\*(?:Sir )?{hero}\*\*.*", revised.told, re.MULTILINE))
    old, new = ([line for line, *event in each.events if event == [hero, "collapse"]] for each in (was, now))
    if first.dead or character.dead:
        assert first.dead == character.dead or re.search("dies|is dead", told), revised
        return
    claims = {
        "no longer goes down|goes down less often": len(new) < len(old),
        "now goes down": len(new) > len(old),
        "goes down sooner": len(new) == len(old) and new < old,
        "goes down later": len(new) == len(old) and new > old,
    }
    for words, is_true in claims.items():
        assert bool(re.search(words, told)) == is_true, (words, revised)
    if first.status != character.status:
        assert re.search("is down|now goes down" if character.rescue else "is up|no longer goes down", told), revised


def _entries_called_dropped(preview):
    numbers = "".join(re.findall(r"dropped \(entr\w+ ([^)]*)\)", preview))
    spans = re.findall(r"(\d+)(?:–(\d+))?", numbers)
    return {entry for first, last in spans for entry in range(int(first), int(last or first) + 1)}


def _to_be_learnt(revised):
    return " ".join(re.findall(r"Players would learn of .*", revised.preview))
