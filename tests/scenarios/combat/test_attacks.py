"""Attacks, by command and by form."""

from tests.harness import filled_in
from tests.scenarios.steps import enemies_hp, hp_and_fhp, plan_of, public_text


async def test_an_attack_takes_its_flux_its_type_and_who_takes_half(skirmish):
    await skirmish.gm("attack", target="Kael, Oren", by="Ogre", dice="8", flux="Ivris", type="Piercing", half="Kael")
    left = await hp_and_fhp(skirmish)
    assert (left["Kael"], left["Oren"]) == (25 - 8, 25 - 4)


async def test_a_save_stands_in_place_of_evade_for_each_time_that_a_target_is_typed(skirmish):
    await skirmish.gm("character edit", character="Oren", evade=20)
    skirmish.dice.show(11, 10)
    await skirmish.gm("attack", target="Oren, Oren", by="Ogre", dice="8", save="DEX 14")
    assert (await hp_and_fhp(skirmish))["Oren"] == 25 - 4 - 8


async def test_a_group_of_one_strikes_one_target_and_names_the_other(skirmish):
    await skirmish.gm("kill", target="Goblin 2")
    assert "reached Oren" in await skirmish.gm("attack", target="Mira, Oren", by="Goblins")
    left = await hp_and_fhp(skirmish)
    assert (left["Mira"], left["Oren"]) == (20 - 3, 25)


async def test_the_attack_form_hits_the_one_enemy_tapped_and_saves_by_name(skirmish):
    await skirmish.gm("party settings", players_damage=True)
    form = await skirmish.kael.press(skirmish.round_card(), "Attack")
    assert "target" not in filled_in(form)
    await skirmish.kael.submit(form, target=["Goblin 2"], dice="4", name="Jab")
    assert await enemies_hp(skirmish) == [30, 5, 1]
    assert [each["name"] for each in (await skirmish.sheet("Kael"))["skills"]] == ["Jab"]


async def test_a_second_attack_and_one_after_done_are_marked_for_the_gm_alone(skirmish):
    for _ in range(2):
        await skirmish.kael("attack", target="Ogre", dice="1")
    await skirmish.mira.press(skirmish.round_card(), "Done")
    await skirmish.mira("attack", target="Ogre", dice="1")
    assert "already" not in public_text(skirmish) + (await skirmish.kael("log")).text
    log = await skirmish.gm("log")
    assert "Kael had already attacked" in log and "Mira was already done" in log
    assert "2 attacks this round" in (await plan_of(skirmish)).text


async def test_a_forgotten_attack_is_no_longer_the_default(world):
    await world.gm("enemy add", name="Ogre", hp=99)
    await world.gm("attack", by="Kael", target="Ogre", dice="2", name="Jab")
    await world.gm("attack", by="Ogre", target="Kael", dice="3", name="Club")
    await world.kael("character edit", forget_attack="Jab")
    await world.kael.is_refused("attack", target="Ogre")
    await world.gm("enemy edit", target="Ogre", forget_attack="Club", attack="4")
    assert "takes 4 DMG" in await world.gm("attack", by="Ogre", target="Oren")
