"""What a recap offers after an absence."""


async def test_a_recap_gives_net_changes_notable_events_and_working_buttons(world):
    gm = world.gm
    await world.oren("recap")
    await gm("damage", target="Oren", amount="9")
    await gm("heal", target="Oren", amount="4", pool="HP")
    await gm("kill", target="Kael")
    await gm("undo")
    hit = await gm("damage", target="Mira", amount="30", note="The drake dives")
    await world.restart(down_for_hours=96)

    recap = (await world.oren("recap"))[0]
    assert recap.private and "**Oren** HP 25 → 20" in recap.text and "dies" not in recap.text
    assert f"“The drake dives” · [jump](<https://discord.com/channels/{world.guild.id}/" in recap.text
    assert f"/{hit[0].id}>" in recap.text
    assert "**Waiting for you**\n🆘 Oren: bring Mira back" in recap.text
    world.dice.show(2, 1, 1, 1)
    await world.oren.press(recap, "Give Wava")
    assert len((await world.sheet("Mira"))["rescue"]["gifts"]) == 1
    assert "gives Mira a die" in await world.oren("recap")
    assert "Nothing has changed" in await world.oren("recap")
    assert "Nothing is waiting for you" in await world.mira("recap")


async def test_a_recap_of_a_long_absence_stays_short(world):
    await world.oren("recap")
    for _ in range(40):
        await world.gm("damage", target="Kael", amount="1")
    recap = await world.oren("recap")
    assert len(recap.text.splitlines()) <= 15 and "40 times" in recap


async def test_the_link_to_the_last_receipt_outlives_a_restart(world):
    receipt = (await world.gm("damage", target="Oren", amount="3"))[0]
    await world.restart()
    assert f"/{receipt.id}>)" in await world.kael("recap")
