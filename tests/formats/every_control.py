"""Play that leaves one control of every kind posted and ready to press, in three parties."""

from tests.loaded_dice import FENIL, IVRIS, WAVA


async def post_every_control(world):
    """Returns each control by its action's name in the id, with its message, who presses it and what they pick."""
    found = {}

    def keep(post, person, label, value=None):
        control = next(each for each in post.controls if label in each.get("label", each.get("placeholder")))
        found[control["custom_id"].split(":")[1]] = {
            "label": label,
            "id": control["custom_id"],
            "by": person,
            "values": [value] if value else None,
            "message": {"content": post.text, "components": post.handle.components, "private": post.private},
        }

    def keep_form(answer, **values):
        form = answer.result.modal
        found[form["custom_id"].split(":")[1]] = {"label": form["title"], "id": form["custom_id"], "form": values}

    await _in_battle(world, keep, keep_form)
    await _in_a_paused_rest(world, keep, keep_form)
    await _after_a_rest(world, keep)
    return found


async def _another_party(world, name):
    channel = world.guild.create_text_channel(name.lower())
    gm, kael, mira = (person.at(channel) for person in (world.gm, world.kael, world.mira))
    await gm("party create", name=name)
    await kael("character create", name="Kael", hp=20, affinity="Fenil")
    await mira("character create", name="Mira", hp=14, affinity="Wava", con=2)
    return gm, kael, mira


async def _in_battle(world, keep, keep_form):
    gm, kael, oren = world.gm, world.kael, world.oren
    await gm("party board")
    board = next(post for post in world.posts() if post.pinned)
    keep(board, "kael", "My sheet")
    keep(board, "kael", "Catch up")
    await gm("enemy add", name="Ogre", hp=30)
    round = (await gm("battle start"))[0]
    world.dice.show(WAVA, WAVA, IVRIS, FENIL)
    await kael.press(round, "Roll Flux")
    rescue = (await gm("damage", target="Mira", amount="30"))[1]
    keep(round, "oren", "Roll Flux")
    keep(round, "kael", "Spend")
    keep(round, "kael", "Done")
    keep(round, "gm", "Next round")
    keep((await kael.press(round, "Spend"))[0], "kael", "Pick the dice to spend", "2")
    keep(rescue, "kael", "Give Wava")
    keep(rescue, "gm", "Leave behind")
    keep(rescue, "gm", "effect of Mira’s Minor wound", "speed")
    roll = (await oren("roll", dice="7"))[0]
    keep(roll, "gm", "Apply as damage")
    keep_form(await gm.press(roll, "Apply as damage"), target="Ogre")
    world.dice.show(1)
    keep((await oren("check"))[0], "gm", "Inflict a wound")
    keep((await gm("damage", target="Oren", amount="4"))[0], "gm", "Undo")
    keep((await kael("log"))[0], "kael", "Older")


async def _in_a_paused_rest(world, keep, keep_form):
    gm, _, _ = await _another_party(world, "Delvers")
    crowd = "\n".join(["name,hp,affinity", *(f"Porter {letter},5,Nirum" for letter in "ABCDEF")])
    await gm("party import", file=("roster.csv", crowd.encode()))
    crowded = (await gm("damage", target=", ".join(f"Porter {letter}" for letter in "ABCDEF"), amount="9"))[1]
    keep(crowded, "kael", "Open one character’s card", crowded.controls[-1]["options"][0]["value"])
    keep((await gm("fatigue", target="Mira", hungry_days=10))[1], "kael", "Care")
    world.dice.show(1)
    camp = (await gm("rest", danger=1))[0]
    keep(camp, "gm", "Continue the rest")
    keep(camp, "gm", "Break camp")
    keep_form(await gm("party delete"), name="Delvers")


async def _after_a_rest(world, keep):
    gm, _, mira = await _another_party(world, "Wardens")
    await gm("damage", target="Kael", amount="15")
    await gm("wound add", target="Mira", effect="Speed")
    morning = (await gm("rest"))[0]
    keep(morning, "mira", "Treat a wound")
    wounds = (await mira.press(morning, "Treat a wound"))[0]
    keep(wounds, "mira", "How much help?", "2")
    keep(wounds, "mira", "Treat Minor")
    question = (await gm("rest"))[0]
    keep(question, "gm", "Rest tomorrow night")
    keep(question, "gm", "Rest now anyway")
