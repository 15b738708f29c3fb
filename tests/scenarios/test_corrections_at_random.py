"""Correcting or undoing any entry gives the state of a fresh party that played the right script with the same dice."""

import random

import pytest

from tests.random_play import COMMANDS, NAMES

PLAYED = [each for each in COMMANDS if each[0] not in ("status", "recap", "log", "roll", "character remove")]
# These name whoever is there when they are typed, and a correction keeps to the creatures first meant.
GROUPS = ("party", "enemies", "Goblins")


def random_line(chance):
    if chance.random() < 0.25:
        return "press", {
            "label": chance.choice(["Give", "Give", "Care", "Continue", "Break", "Apply all"]),
            "by": chance.choice(NAMES[:3]),
        }
    command, options = chance.choice(PLAYED)
    picked = {name: chance.choice(values) for name, values in options.items()}
    if any(value in GROUPS for value in picked.values()) or command == "character create":
        return random_line(chance)
    return command, {name: value for name, value in picked.items() if value is not None}


async def play(world, gm, line):
    """Returns the line as it can be played in any party, if it made an entry."""
    command, options = line
    before = await world.last_entry(gm)
    if command != "press":
        answer = await gm.tries(command, **options)
        if answer.posts and "Rest now anyway" in answer[0].buttons:
            await gm.press(answer[0], "Rest now anyway")
    else:
        line = await press(world, gm, options)
    return line if await world.last_entry(gm) > before else None


async def press(world, gm, options):
    """Presses a button of the recap, for a named character and about a named patient."""
    recap, loaded = (await gm("recap"))[0], await world.loaded(gm)
    patients = {each.id: c.name for c in loaded.party.characters for each in (c.rescue, c.exhaustion) if each}
    for control in recap.controls:
        ids = control["custom_id"].split(":")[3].split(".")
        patient = patients.get(int(ids[0] or 0), "")
        if control.get("label", "").startswith(options["label"]) and options.get("patient", patient) == patient:
            answer = await gm.press_id(recap, control["custom_id"])
            if answer.posts and options["by"] in answer[0].options:
                await gm.pick(answer[0], options["by"])
            return "press", options | {"patient": patient}
    return None


async def found(world, name):
    gm = world.gm.at(world.guild.create_text_channel(name))
    await gm("party create", name=name)
    for hero, flux in zip(NAMES[:3], ("Fenil", "Wava", "Lumir"), strict=True):
        await gm("character create", name=hero, hp=20, fhp=4, affinity=flux, player=getattr(world, hero.lower()))
    await gm("enemy add", name="Goblin", hp=30, count=2, affinity="Ivris")
    return gm


async def tape_of(world, gm, entries):
    """The dice that each line now has, new ones included."""
    stored = await (await world.loaded(gm)).journal.entries(entries)
    return {seq: entry.faces for seq, entry in stored.items()}


@pytest.mark.parametrize("seed", range(6))
async def test_two_revisions_give_the_state_of_a_fresh_party_that_played_the_right_script(empty_world, seed):
    world, chance, script = empty_world, random.Random(seed), {}
    gm = await found(world, "first")
    for _ in range(70):
        if line := await play(world, gm, random_line(chance)):
            script[await world.last_entry(gm)] = line
    for fresh_name in ("second", "third"):
        before = dict(script)
        while script == before:
            seq = chance.choice(list(script))
            command, options = script[seq]
            if command in ("damage", "heal") and chance.random() < 0.8:
                change = chance.choice([{"amount": "1"}, {"amount": "4d6"}, {"target": chance.choice(NAMES[:3])}])
                if not (answer := await gm.tries("correct", entry=seq, **change)).refused:
                    script[seq] = command, options | change
            elif command != "enemy add" and chance.random() < 0.3:
                answer = await gm("undo", entry=seq)
                del script[seq]
        await gm.confirms(answer)

        fresh, tapes = await found(world, fresh_name), await tape_of(world, gm, script)
        for seq, line in script.items():
            shown = {sides: iter(faces) for sides, faces in tapes[seq].items()}
            world.dice.source = lambda sides, shown=shown: next(shown[sides])
            await play(world, fresh, line)
        world.dice.source = None
        assert await world.export(fresh) | {"name": ""} == await world.export(gm) | {"name": ""}
    assert len(script) > 15
