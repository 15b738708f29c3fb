"""How far back a revision reaches."""

from tests.scenarios.steps import hp_of, mira_goes_down, revise


async def test_a_correction_reaches_back_200_entries_and_past_those_everything_in_the_way_is_named(world):
    await world.gm("character edit", character="Oren", hp=999, current_hp=999)
    for _ in range(202):
        await world.gm("damage", target="Oren", amount="1")
    for refusal in (
        await world.gm.is_refused("correct", entry=6, amount="2"),
        await world.gm.is_refused("undo", entry=6),
    ):
        assert "more than 200 entries back" in refusal and "`207` ⚔️" in refusal and "191 entries: 7–197" in refusal
    await revise(world, "correct", entry=7, amount="11")
    assert await hp_of(world, "Oren") == [999 - 212]


async def test_a_card_is_mended_however_many_rolls_came_between(world, monkeypatch):
    monkeypatch.setattr("bot.limits.ENTRIES_CORRECTED", 4)
    card = await mira_goes_down(world)
    await world.gm("party board")
    await world.gm("kill", target="Mira")
    for _ in range(10):
        await world.oren("roll", dice="1")
    await world.settle()
    await revise(world, "correct", entry=5, amount="3")
    await revise(world, "undo", entry=7)
    await world.settle()
    assert "died" not in card.text and "taken back" in card.text


async def test_nothing_is_played_again_past_an_import_which_is_itself_undone_and_redone(world):
    await world.gm("damage", target="Oren", amount="3")
    await world.gm("party import", file=("roster.csv", b"name,hp\nOren,30"))
    assert "entry 6 is an import" in await world.gm.is_refused("correct", entry=5, amount="4")
    after = await world.export()
    await world.gm.press((await world.gm("undo"))[0], "Redo")
    assert await world.export() == after


async def test_past_the_limit_on_its_size_a_correction_is_refused_and_the_plain_undo_works(world, monkeypatch):
    await world.gm("damage", target="Oren", amount="5")
    for _ in range(3):
        await world.gm("damage", target="Kael", amount="1")
    monkeypatch.setattr("bot.limits.BYTES_CORRECTED", 1000)
    refusal = await world.gm.is_refused("correct", entry=5, amount="1")
    assert "which is the limit" in refusal and "/undo entry:5" in refusal
    await world.gm("undo", entry=5)
    assert await hp_of(world, "Oren") == [25]


async def test_of_huge_entries_in_the_way_only_the_latest_are_read_and_the_rest_are_numbered(world, monkeypatch):
    for amount in "1234":
        await world.gm("damage", target="Oren", amount=amount)
    monkeypatch.setattr("bot.limits.BYTES_CORRECTED", 1)
    monkeypatch.setattr("bot.service.journal.reader._CHARACTERS_OF_THE_LATEST", 1)
    refusal = await world.gm.is_refused("undo", entry=5)
    assert refusal.splitlines()[1:] == ["`8` ⚔️ **Oren** takes 4 DMG", "And before those, 2 entries: 6–7"]
