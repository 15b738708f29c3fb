"""Exporting a party, and importing it again."""

import json

from tests.loaded_dice import IVRIS, WAVA
from tests.scenarios.steps import revise


def as_file(export):
    return {"file": ("party.json", json.dumps(export).encode())}


def with_kael(export, **fields):
    return export | {"characters": [export["characters"][0] | fields]}


async def test_an_export_is_private_and_has_the_promised_keys(world):
    await world.gm("wound add", target="Kael")
    await world.gm("fatigue", target="Kael", hungry_days=2)
    await world.gm("enemy add", name="Goblin", hp=7)
    assert (await world.gm("party export"))[0].private
    export = await world.export()
    kael = {"name": "Kael", "player": str(world.kael.id), "hp": 20, "max_hp": 20, "fhp": 5, "max_fhp": 5, "thp": 0}
    assert export.items() >= {"format": 4, "name": "Skyfarers", "day": 1, "time": "08:00", "tension": 0}.items()
    assert export["characters"][0].items() >= (kael | {"status": "ok", "fatigue": -2}).items()
    assert export["characters"][0]["wounds"][0].items() >= {"severity": "minor", "treatments_left": 1}.items()
    assert export["enemies"][0].items() >= {"name": "Goblin", "hp": 7, "max_hp": 7}.items()


async def test_every_export_imports(world):
    await world.house_rules(f'rescue.hp = "1d4{" " * 300}+1"\nclock.start_day = 1000000')
    await world.gm.passes_time("365 days")
    export = await world.export() | {"day": 10**9}
    for _ in range(2):
        await world.gm("party import", **as_file(export))
        await world.gm.passes_time("2 days")
        export = await world.export()
    assert export["day"] == 10**9 + 4


async def test_skills_items_and_a_pending_use_survive_an_export(duel):
    await duel.mira("item add", name="Tonic", count=1, heal="1d4 HP", cures="Rot", round_heal="1", lasts="1 h")
    await duel.mira("skill add", name="Jab", cost="1 any", damage="1", test="CON 1", save="DEX 9")
    await duel.gm("skill add", owner="Imp", name="Claw", damage="2")
    await duel.mira("use", name="Tonic")
    await duel.mira("use", name="Jab")
    exported = await duel.export()
    await duel.gm("party import", **as_file(exported))
    assert await duel.export() == exported and len(exported["pending"]) == 2
    exported["enemies"][0]["skills"][0]["dice"] = "5"
    await duel.gm("party import", **as_file(exported))
    assert (await duel.sheet("Imp"))["skills"][0]["dice"] == "5"


async def test_status_and_fatigue_are_derived_anew(world):
    export = await world.export()
    export["characters"][0] |= {"status": "dead", "fatigue": -9, "hp": 0}
    await world.gm("party import", **as_file(export))
    kael = await world.sheet("Kael")
    assert (kael["status"], kael["fatigue"]) == ("down", 0)


async def test_an_export_that_is_damaged_or_breaks_a_rule_is_refused_with_its_cause(world):
    export = await world.export()
    for damaged, cause in (
        (export | {"format": 5}, "format 5, from a newer Fluxward"),
        (export | {"characters": export["characters"] * 2}, "can’t both be called"),
        (with_kael(export, defence=9), "the nearest is “defense”"),
        (with_kael(export, hp=21), "current HP"),
        (with_kael(export, max_hp=10**9), "1,000,000"),
        (with_kael(export, wounds=[{"severity": "minor", "treatments_left": 9}]), "treatments"),
    ):
        assert cause in await world.gm.is_refused("party import", **as_file(damaged)), cause


async def test_an_import_keeps_each_character_their_log_and_their_players_choice(world):
    await world.oren("character create", name="Pip", hp=5, affinity="Wava")
    await world.oren("character use", character="Pip")
    await world.gm("damage", target="Mira", amount="3", note="long ago")
    export = await world.export()
    kael, *others = export["characters"]
    reordered = export | {"characters": [*reversed(others), kael | {"name": "Kaelen"}]}
    for imported in (export, reordered):
        await world.gm("party import", **as_file(imported))
        assert "long ago" in await world.gm("log", character="Mira")
        assert "**Mira** left" not in await world.kael("recap")
        assert "**Pip** rolls" in await world.oren("check")


async def test_an_import_is_one_action_that_old_cards_cannot_touch_and_undo_takes_back(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    export = (await world.gm("party export"))[0].file
    await world.gm("kill", target="Oren")
    before = await world.export()
    await world.gm("party import", file=("skyfarers.json", export))
    assert "out of date" in await world.kael.press_late(card, "Give Wava")
    await revise(world, "undo")
    assert await world.export() == before


async def test_an_import_that_is_undone_leaves_no_member_behind(world):
    members = await world.bot.db.fetch("SELECT * FROM members")
    await world.gm("party import", file=("r.csv", f"name,hp,affinity,player\nSefa,9,Wava,{world.stranger.id}".encode()))
    await world.gm("undo")
    assert await world.bot.db.fetch("SELECT * FROM members") == members


async def test_an_import_in_battle_says_what_it_replaced_and_its_attacks_can_be_dismissed(world, goblins):
    receipt = (await world.kael("attack", target="Goblin 1", dice="4"))[0]
    imported = await world.gm("party import", file=("party.json", (await world.gm("party export"))[0].file))
    await world.settle()
    assert "An import came first" in receipt.text and "An import replaced this round" in goblins.text
    assert "Dismissed" in await world.gm.pick(imported[0], "Kael attacks Goblin 1 for 4")
    await world.gm("undo")
    assert "Goblin" not in (await world.gm("undo"))[0].text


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
    await other_gm.press_for("Kael", imported[1], "Give Wava")
    assert (await world.sheet("Mira", other_gm))["status"] == "ok"
    assert (await world.sheet("Mira"))["status"] == "down"
    heading = (await other_gm("help")).text.splitlines()[0]
    assert "Elsewhere" in heading and heading.endswith(f"run by {other_gm.mention}")


async def test_an_import_into_another_server_keeps_skills_items_rations_and_the_enemies_turn(world):
    await world.kael("item add", name="Bomb", count=2, damage="4")
    await world.gm("enemy add", name="Ogre", hp=9, attack="3")
    await world.gm("rations", set=6)
    await world.gm("battle start", fighters="Kael")
    gm = world.person("other gm", channel=world.other_server())
    await gm("party create", name="Copy")
    card = (await gm("party import", **as_file(await world.export())))[-1]
    await gm.press((await gm.press(card, "Enemies attack"))[0], "Attack as planned")
    await gm("use", name="Bomb", by="Kael")
    kael = await world.sheet("Kael", gm)
    assert kael["fhp"] == 4 and kael["items"][0]["count"] == 1
    assert (await world.export(gm))["rations"] == 6
    assert (await world.sheet("Kael"))["fhp"] == 5


async def test_an_import_is_called_the_same_only_if_it_is(world):
    await world.house_rules('tension.complications = ["Wolves"]')
    await world.gm("fatigue", target="Kael", hungry_days=10)
    export = await world.export()
    assert "the same sheets" in await world.gm("party import", **as_file(export))

    export["house_rules"]["tension.complications"] = ["A storm"]
    imported = await world.gm("party import", **as_file(export))
    assert "1 hidden → another 1 hidden" in imported and "storm" not in imported

    export["characters"][0]["exhaustion"]["uncared_minutes"] = 120
    assert "time without care 0 min → 2 h" in await world.gm("party import", **as_file(export))

    export["characters"][1]["hand"]["dice"] = ["wava"]
    assert "the same sheets" not in await world.gm("party import", **as_file(export))
