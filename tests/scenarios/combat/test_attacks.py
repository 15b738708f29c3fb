"""Attacks, by command and by form."""

from tests.scenarios.steps import hp_and_fhp


async def test_a_save_stands_in_place_of_evade(skirmish):
    await skirmish.gm("character edit", character="Mira", evade=20)
    skirmish.dice.show(13, 11)
    await skirmish.gm("attack", target="Mira, Oren", by="Ogre", dice="8", save="DEX 14")
    assert [(await hp_and_fhp(skirmish))[name] for name in ("Mira", "Oren")] == [12, 21]


async def test_a_group_of_one_strikes_one_target_and_names_the_other(skirmish):
    await skirmish.gm("kill", target="Goblin 2")
    answer = await skirmish.gm("attack", target="Mira, Oren", by="Goblins")
    assert "Nobody reached Oren" in answer and [(await hp_and_fhp(skirmish))[name] for name in ("Mira", "Oren")] == [
        17,
        25,
    ]


async def test_a_target_typed_twice_is_attacked_twice(skirmish):
    await skirmish.gm("attack", target="Oren, Oren", by="Ogre")
    assert (await hp_and_fhp(skirmish))["Oren"] == 11


async def test_the_attack_form_hits_the_one_enemy_tapped_and_saves_by_name(skirmish):
    form = await skirmish.kael.press(skirmish.round_card(), "Attack")
    assert not any(each.get("default") for each in form.result.modal["components"][0]["component"]["options"])
    answer = await skirmish.kael.submit(form, target=["Goblin 2"], dice="4", name="Jab")
    assert "attacks Goblin 2 with Jab" in answer and (await skirmish.sheet("Kael"))["skills"][0]["name"] == "Jab"


async def test_a_second_attack_and_one_after_done_are_marked_for_the_gm(skirmish):
    assert "GM:" not in await skirmish.kael("attack", target="Ogre", dice="1")
    assert "Kael had already attacked in this round" in await skirmish.kael("attack", target="Ogre")
    await skirmish.mira.press(skirmish.round_card(), "Done")
    assert "Mira was already done with this round" in await skirmish.mira("attack", target="Ogre", dice="1")


async def test_a_condition_is_told_after_the_saves_that_let_it_through(skirmish):
    await skirmish.gm("skill add", owner="Ogre", name="Roar", condition="Shaken", save="CON 14")
    skirmish.dice.show(2, 2)
    public = (await skirmish.gm("use", by="Ogre", name="Roar", target="Kael, Mira"))[-1].text
    assert public.index("**Mira** fails") < public.index("**Kael and Mira** have **Shaken**")
