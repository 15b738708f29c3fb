import json

import pytest

from tests.loaded_dice import IVRIS, WAVA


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


def with_kael(**fields):
    return lambda export: json.dumps(export | {"characters": [export["characters"][0] | fields]})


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
