"""What scenarios of several features do or read."""

from tests.loaded_dice import IVRIS

EDIT = "/channels/*/messages/*"


SEFA = {"name": "Sefa", "hp": "16", "fhp": "5", "affinity": ["wava", "lumir"]}


def boards(world, channel=None):
    return [post for post in world.posts(channel) if "Catch up" in post.buttons and "My sheet" in post.buttons]


def edits(world):
    return sum(call.method == "PATCH" and call.path.startswith("/channels") for call in world.env.http_requests)


async def enemies_hp(world):
    return [each["hp"] for each in (await world.export())["enemies"]]


def highlighted(calls):
    """The users for whom the latest edit leaves its message highlighted."""
    body = [
        each.get("data", each) for call in calls if (each := call.json) and "allowed_mentions" in each.get("data", each)
    ][-1]
    return {int(user) for user in body["allowed_mentions"].get("users", ()) if f"<@{user}>" in body["content"]}


async def plan_of(world):
    return (await world.gm.press(world.round_card(), "Enemies attack"))[0]


async def enemies_attack(world):
    return await world.gm.press(await plan_of(world), "Attack as planned")


async def hp_and_fhp(world):
    exported = await world.export()
    return {each["name"]: each["hp"] + each["fhp"] for each in (*exported["characters"], *exported["enemies"])}


def messages_below_the_buttons(world):
    return next(place for place, post in enumerate(reversed(world.posts())) if "Next round" in post.buttons)


def channel_calls(world):
    return [call for call in world.env.http_requests if call.path.startswith("/channels")]


async def mira_goes_down(world):
    return (await world.gm("damage", target="Mira", amount="30"))[1]


async def join(world, person=None, **fields):
    person = person or world.stranger
    return await person.submit(await person.press(world.posts()[0], "Join"), **SEFA | fields)


async def hold(world, person, *faces):
    world.dice.show(*faces, *[IVRIS] * (4 - len(faces)))
    await person("flux roll")


async def revise(world, command, **options):
    return await world.gm.confirms(await world.gm(command, **options))


async def hp_of(world, *names):
    return [(await world.sheet(name))["hp"] for name in names]


def public_text(world):
    return "\n".join(post.everything for post in world.posts())


async def three_cleaves(world, **first):
    """Entries 7 to 9 deal 10, 5 and 15 to an Ogre of 100 HP."""
    await world.gm("enemy add", name="Ogre", hp=100, affinity="Ivris")
    await world.gm("battle start")
    world.dice.show(3, 4, 1, 1, 6, 6)
    for options in ({"dice": "2d6+3", **first}, first, {}):
        await world.gm("attack", target="Ogre", by="Kael", **options)


async def conditions_of(world, name):
    return [each["name"] for each in (await world.sheet(name))["conditions"]]


async def hand_of(world, name):
    return sorted((await world.sheet(name))["hand"]["dice"])


def enemy_file(text):
    return {"file": ("enemies.csv", text.encode())}
