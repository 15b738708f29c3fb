"""Who may use which command and button."""

import pytest

from tests.every_command import commands_of, options_for
from tests.scenarios.steps import join

FOR_ANYONE = {"roll", "help", "character create", "party create", "me reminders", "me forget"}
FOR_MEMBERS = {
    *("heal", "stabilize", "wound treat", "check", "flux roll", "flux spend", "status", "log", "recap", "undo"),
    *("character edit", "character remove", "character sheet", "character use", "character orders"),
    *("attack", "condition add", "condition remove", "use", "skill add", "skill remove", "item add", "item remove"),
    *("item give", "rations"),
}


async def test_a_player_or_a_stranger_is_refused_every_gm_command(world):
    for_gms = [each for each in commands_of(world.bot) if each.qualified_name not in FOR_ANYONE | FOR_MEMBERS]
    for command in for_gms:
        options = options_for(command, world, "Oren")
        assert command.description.startswith("GM")
        assert "Only a GM" in await world.kael.is_refused(command.qualified_name, **options)
        await world.stranger.is_refused(command.qualified_name, **options)
    assert len(for_gms) > 30


async def test_a_stranger_is_refused_every_member_command_and_shown_the_way_in(world):
    for command in commands_of(world.bot):
        if command.qualified_name in FOR_MEMBERS:
            options = options_for(command, world, "Oren")
            assert "/character create" in await world.stranger.is_refused(command.qualified_name, **options)
    assert await world.stranger.suggestions("damage", "target") == []


async def test_gm_buttons_refuse_players_and_every_button_refuses_strangers(world):
    gm = world.gm
    world.dice.show(1, 1)
    cards = [(await world.oren("check"))[0], (await gm("rest", danger=1))[0], (await gm("battle start"))[0]]
    cards += [(await world.oren("roll", dice="d6"))[0], *(await gm("damage", target="Mira", amount="30")).posts]
    before = await world.stored()
    refused_to_kael = set()
    for card in cards:
        for control in card.controls:
            label = control.get("label", "effect")
            values = ["speed"] if "options" in control else None
            assert (await world.stranger.press_id(card, control["custom_id"], values)).refused
            if label not in ("Roll Flux", "Spend", "Done", "Give Wava", "Attack"):
                assert "GM" in await world.kael.press_id(card, control["custom_id"], values)
                refused_to_kael.add(label)
    assert await world.stored() == before
    assert refused_to_kael == {
        *("Inflict a wound", "Continue the rest", "Break camp", "Next round", "Apply as damage"),
        *("Leave behind", "effect", "Undo", "Undo round 1", "Act for them"),
    }


async def test_a_players_command_keeps_some_uses_for_a_gm(world):
    for command, options in (
        ("check", {"character": "Mira"}),
        ("flux roll", {"character": "Mira"}),
        ("wound treat", {"character": "Mira"}),
        ("character edit", {"character": "Mira", "hp": 1}),
        ("character remove", {"character": "Mira"}),
        ("character use", {"character": "Mira"}),
        ("character edit", {"current_hp": 20}),
        ("heal", {"target": "me", "amount": "3", "pool": "HP"}),
    ):
        assert "Only a GM" in await world.kael.is_refused(command, **options), (command, options)


async def test_a_player_cannot_edit_or_remove_their_way_out_of_trouble(world):
    await world.kael("character edit", defense=3)
    assert (await world.sheet("Kael"))["defense"] == 3
    await world.gm("damage", target="Kael", amount="1", type="Direct")
    assert "hurt" in await world.kael.is_refused("character remove", character="Kael")
    await world.gm("damage", target="Kael", amount="99")
    assert "who is down" in await world.kael.is_refused("character edit", hp=99)
    assert "is down" in await world.kael.is_refused("stabilize", target="me", by="sheer will")
    assert "is down" in await world.kael.is_refused("heal", target="Mira", amount="3", pool="THP")
    await world.gm("battle start")
    assert "during a battle" in await world.mira.is_refused("character edit", defense=9)


async def test_a_player_cannot_remove_a_character_who_has_rolled_this_round(world):
    await world.gm("battle start")
    await world.kael("flux roll")
    assert "who has rolled this round" in await world.kael.is_refused("character remove", character="Kael")
    await world.mira("character remove", character="Mira")


async def test_settings_open_and_close_what_players_may_do(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("battle start")
    await world.gm("party settings", joining=False, players_damage=True, players_heal="Everything")
    await world.stranger.is_refused("character create", name="Sefa", hp=9, affinity="Wava")
    await world.gm("character create", name="Sefa", hp=9, affinity="Wava", player=world.stranger)
    await world.stranger("damage", target="Ogre", amount="3")
    assert (await world.sheet("Ogre"))["hp"] == 27
    await world.kael.is_refused("damage", target="Ogre, Mira", amount="3")
    await world.kael("heal", target="Mira", amount="3", pool="HP")
    await world.kael.is_refused("heal", target="Ogre", amount="3", pool="HP")
    await world.gm("party settings", players_heal="Nothing")
    await world.kael.is_refused("heal", target="Mira", amount="3", pool="THP")


async def test_only_a_gm_names_another_player(world):
    options = {"name": "Sefa", "hp": 9, "affinity": "Wava", "player": world.mira}
    assert "someone else" in await world.kael.is_refused("character create", **options)


async def test_manage_server_appoints_gms_in_public_and_is_no_gm_until_then(world):
    admin = world.person("admin", manages_server=True)
    await admin.is_refused("party export")
    assert not (await admin("party gm", user=admin))[0].private
    await admin("party gm", user=world.gm, remove=True)
    await world.gm.is_refused("damage", target="Kael", amount="3")
    assert "needs a GM" in await admin.is_refused("party gm", user=admin, remove=True)


async def test_manage_server_opens_no_plan_no_correction_and_no_rations(world):
    admin = world.person("admin", manages_server=True)
    await join(world, admin)
    await world.gm("enemy add", name="Ogre", hp=9, attack="3")
    card = (await world.gm("battle start"))[0]
    hit = (await world.gm("damage", target="Oren", amount="3"))[0]
    plan = (await world.gm.press(card, "Enemies attack"))[0]
    form = await world.gm.opens_menu("Correct", hit)
    before = await world.stored()
    answers = [
        await admin.press(card, "Enemies attack"),
        await admin.press_id(card, plan.controls[-1]["custom_id"]),
        await admin.opens_menu("Correct", hit),
        await admin.submit_id(form.result.modal["custom_id"], amount="1"),
        await admin.tries("rations", add=3),
    ]
    assert all("Only a GM" in each for each in answers) and await world.stored() == before


@pytest.mark.parametrize(("command", "options"), [("damage", {"amount": "99"}), ("kill", {})])
async def test_a_player_who_is_down_or_dead_deals_no_damage(world, command, options):
    await world.gm("party settings", players_damage=True)
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("battle start")
    await world.kael("condition add", target="Ogre", name="Marked")
    roll = (await world.kael("roll", dice="5"))[0]
    form = await world.kael.press(roll, "Apply as damage")
    await world.gm(command, target="Kael", **options)
    assert "Kael is d" in await world.kael.is_refused("damage", target="Ogre", amount="5")
    assert "Kael is d" in await world.kael.is_refused("condition remove", target="Ogre", name="Marked")
    assert (await world.kael.submit(form, target=["Ogre"])).refused
    assert (await world.sheet("Ogre"))["hp"] == 30


async def test_a_character_for_someone_else_is_not_refused_as_an_npc(world):
    options = {"name": "Sefa", "hp": 9, "affinity": "Wava", "player": world.mira, "npc": False}
    assert "for someone else" in await world.kael.is_refused("character create", **options)
