"""Exporting a party, and importing it again."""

import json

import pytest

from tests.loaded_dice import IVRIS, WAVA


def with_kael(**fields):
    return lambda export: json.dumps(export | {"characters": [export["characters"][0] | fields]})


async def test_an_import_in_battle_says_what_it_replaced_and_its_attacks_can_be_dismissed(world, goblins):
    receipt = (await world.kael("attack", target="Goblin 1", dice="4"))[0]
    imported = await world.gm("party import", file=("party.json", (await world.gm("party export"))[0].file))
    await world.settle()
    assert "Replaced by an import" in receipt.text and "An import replaced this round" in goblins.text
    assert "Dismissed" in await world.gm.pick(imported[0], "Kael attacks Goblin 1 for 4")
    await world.gm("undo")
    assert "Goblin" not in (await world.gm("undo"))[0].text


async def test_an_import_that_is_undone_leaves_no_member_behind(world):
    members = await world.bot.db.fetch("SELECT * FROM members")
    await world.gm("party import", file=("r.csv", f"name,hp,affinity,player\nSefa,9,Wava,{world.stranger.id}".encode()))
    await world.gm("undo")
    assert await world.bot.db.fetch("SELECT * FROM members") == members


async def test_an_export_is_private_and_has_the_promised_keys(world):
    await world.gm("wound add", target="Kael")
    await world.gm("fatigue", target="Kael", hungry_days=2)
    await world.gm("enemy add", name="Goblin", hp=7)
    assert (await world.gm("party export"))[0].private
    export = await world.export()
    kael = {"name": "Kael", "player": str(world.kael.id), "hp": 20, "max_hp": 20, "fhp": 5, "max_fhp": 5, "thp": 0}
    assert export.items() >= {"format": 3, "name": "Skyfarers", "day": 1, "time": "08:00", "tension": 0}.items()
    assert export["characters"][0].items() >= (kael | {"status": "ok", "fatigue": -2}).items()
    assert export["characters"][0]["wounds"][0].items() >= {"severity": "minor", "treatments_left": 1}.items()
    assert export["enemies"][0].items() >= {"name": "Goblin", "hp": 7, "max_hp": 7}.items()


async def test_a_rescue_in_mid_battle_carries_on_in_another_server(world):
    await world.gm("battle start")
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    world.dice.show(WAVA, WAVA, IVRIS, IVRIS)
    await world.kael.press(card, "Give Wava")
    export = (await world.gm("party export"))[0].file

    other_gm = world.person("other", channel=world.other_server())
    await other_gm("party create", name="Elsewhere")
    imported = await other_gm("party import", file=("skyfarers.json", export))
    assert imported.pings == [] and "Round 1" in imported[2].text
    assert "is back up" in await other_gm.press_for("Kael", imported[1], "Give Wava")
    assert (await world.sheet("Mira"))["status"] == "down"
    assert (
        (await other_gm("help")).text.splitlines()[0].endswith(f"**Elsewhere** plays here, run by {other_gm.mention}")
    )


async def test_an_import_is_one_action_that_old_cards_cannot_touch_and_undo_takes_back(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    export = (await world.gm("party export"))[0].file
    await world.gm("kill", target="Oren")
    before = await world.export()
    await world.gm("party import", file=("skyfarers.json", export))
    assert "out of date" in await world.kael.press_late(card, "Give Wava")
    await world.gm("undo")
    assert await world.export() == before


async def test_status_and_fatigue_are_derived_anew(world):
    export = await world.export()
    export["characters"][0] |= {"status": "dead", "fatigue": -9, "hp": 0}
    await world.gm("party import", file=("edited.json", json.dumps(export).encode()))
    kael = await world.sheet("Kael")
    assert (kael["status"], kael["fatigue"]) == ("down", 0)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda export: json.dumps(export | {"format": 4}), "format 4, from a newer Fluxward"),
        (lambda export: json.dumps(export)[:-40], "truncated"),
        (lambda export: "[" * 500_000, "nested too deeply"),
        (lambda export: json.dumps(export).replace('"hp": 20', '"hp": 1e999'), "not a whole Fluxward export"),
        (lambda export: json.dumps(export).replace('"hp": 20', '"hp": ' + "9" * 9000), "not a whole Fluxward export"),
        (lambda export: json.dumps(export | {"characters": export["characters"] * 2}), "can’t both be called"),
        (lambda export: json.dumps(export | {"characters": export["characters"] * 20}), "50"),
        (lambda export: json.dumps(export | {"time": "25:00"}), "time"),
        (lambda export: json.dumps(export | {"tension": 6}), "Tension"),
        (lambda export: json.dumps(export | {"house_rules": {"rest.block_hours": 0}}), "rest.block"),
        (lambda export: json.dumps({"characters": []}), "which format"),
        (with_kael(hp=21), "current HP"),
        (with_kael(hp=-1), "hp"),
        (with_kael(max_hp=10**9), "1,000,000"),
        (with_kael(player=1234), "Discord id"),
        (with_kael(wounds=[{"severity": "minor", "treatments_left": 1}] * 2), "two wounds in one slot"),
        (with_kael(wounds=[{"severity": "minor", "treatments_left": 9}]), "treatments"),
    ],
)
async def test_a_damaged_export_is_refused_with_its_cause(world, damage, reason):
    file = ("party.json", damage(await world.export()).encode())
    assert reason in await world.gm.is_refused("party import", file=file)


async def test_restoring_an_export_keeps_each_character_their_log_and_their_place(world):
    await world.kael("character create", name="Wolf", hp=9, affinity="Nirum")
    await world.kael("character use", character="Wolf")
    await world.gm("damage", target="Mira", amount="1", note="Before the import")
    await world.gm("party import", file=("party.json", (await world.gm("party export"))[0].file))
    assert "Before the import" in await world.gm("log", character="Mira")
    assert "**Mira** left" not in await world.oren("recap")
    assert "**Wolf** rolls" in await world.kael("check")


async def test_a_misspelt_key_in_an_export_is_named(world):
    export = await world.export()
    export["characters"][0]["defence"] = 9
    refusal = await world.gm.is_refused("party import", file=("party.json", json.dumps(export).encode()))
    assert "“defence” in “Kael” (the nearest is “defense”)" in refusal


async def test_an_import_leaves_untouched_characters_their_log_and_their_players_choice(world):
    await world.oren("character create", name="Pip", hp=5, affinity="Wava")
    await world.oren("character use", character="Pip")
    await world.gm("damage", target="Mira", amount="3", note="long ago")
    export = await world.export()
    export["characters"][0]["name"] = "Kaelen"
    export["characters"].reverse()
    await world.gm("party import", file=("party.json", json.dumps(export).encode()))
    assert "long ago" in await world.gm("log", character="Mira") and "**Pip**" in await world.oren("character sheet")


async def test_every_export_imports(world):
    await world.house_rules(f'rescue.hp = "1d4{" " * 300}+1"\nclock.start_day = 1000000')
    await world.gm("time pass", duration="365 days")
    export = await world.export() | {"day": 10**9}
    for _ in range(2):
        await world.gm("party import", file=("party.json", json.dumps(export).encode()))
        await world.gm("time pass", duration="2 days")
        export = await world.export()
    assert export["day"] == 10**9 + 4


async def test_an_import_into_another_server_keeps_skills_items_rations_and_the_enemies_turn(world):
    await world.kael("item add", name="Bomb", count=2, damage="4")
    await world.gm("enemy add", name="Ogre", hp=9, attack="3")
    await world.gm("rations", set=6)
    await world.gm("battle start", fighters="Kael")
    saved, elsewhere = json.dumps(await world.export()).encode(), world.other_server()
    gm = world.person("other gm", channel=elsewhere)
    await gm("party create", name="Copy")
    card = (await gm("party import", file=("party.json", saved)))[-1]
    assert "takes 1 DMG" in await gm.press((await gm.press(card, "Enemies attack"))[0], "Attack as planned")
    assert "Bomb: 1 left" in await gm("use", name="Bomb", by="Kael") and "6 rations" in await gm("status")
    assert (await world.sheet("Kael"))["fhp"] == 5


async def test_skills_items_and_a_pending_use_survive_an_export(duel):
    await duel.mira("item add", name="Tonic", heal="1d4 HP", cures="Rot", round_heal="1", lasts="1 h")
    await duel.mira("skill add", name="Jab", cost="1 any", damage="1", test="CON 1", save="DEX 9")
    await duel.gm("skill add", owner="Imp", name="Claw", damage="2")
    await duel.mira("use", name="Tonic")
    await duel.mira("use", name="Jab")
    exported = await duel.export()
    await duel.gm("party import", file=("party.json", json.dumps(exported).encode()))
    assert await duel.export() == exported and len(exported["pending"]) == 2
    exported["enemies"][0]["attacks"][0]["dice"] = "5"
    await duel.gm("party import", file=("party.json", json.dumps(exported).encode()))
    assert (await duel.sheet("Imp"))["skills"][0]["dice"] == "5"


async def test_an_edited_export_takes_the_games_words_and_names_a_broken_line(world):
    export = await world.export()
    export["characters"][0]["affinities"] = ["Wava", "🔥"]
    await world.gm("party import", file=("party.json", json.dumps(export).encode()))
    assert (await world.sheet("Kael"))["affinities"] == ["wava", "ivris"]
    broken = b'{\n"format": 3,\n"day": 1\n"time": "08:00"}'
    assert "line 3, or just after" in await world.gm.is_refused("party import", file=("party.json", broken))
