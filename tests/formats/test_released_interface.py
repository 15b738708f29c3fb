"""The commands and controls of each release keep working. Never change the files beside this one."""

import json

import pytest

from bot.ui.kit.controls import ButtonAction
from tests.formats.every_control import post_every_control
from tests.formats.frozen import FORMATS, each_format

POSTED = {folder: json.loads((folder / "controls.json").read_bytes()) for folder in FORMATS}
FIRST_POSTED_IN = {action: folder for folder in FORMATS for action in POSTED[folder]["controls"]}

# What pressing each frozen control brings, with every die showing 2.
RESULTS = {
    "sheet": "📜 **Kael**",
    "catchup": "bring Mira back",
    "flux": "Wava",
    "spend": "**Kael** holds",
    "spenddice": "**Kael** spends 🔥 Ivris",
    "done": "✅ **Kael**",
    "next": "Round 2",
    "give": "💧 from Kael",
    "leave": "**Mira** dies",
    "effect": "**Mira** now has a Minor wound (Speed −1)",
    "apply": "Apply 7 as damage",
    "applyform": "HP 30 → 23",
    "fumble": "**Oren** gains a Minor wound",
    "undo": "HP 21 → 25",
    "log": "**Oren** joins the party",
    "open": "**Porter A** is down",
    "care": "**Mira** is cared for by Kael",
    "continue": "**The party rests for 9 h**",
    "break": "**Camp is broken**",
    "deleteform": "**Delvers** is deleted",
    "treat": "On which wound?",
    "treathelp": "with +2 help",
    "treatwound": "**Mira**’s Minor wound is no better",
    "resttomorrow": "Day 2, 21:00 → Day 3, 06:00",
    "restnow": "Day 1, 17:00 → ",
    "applyattack": "**Kobold 3** evades Mira’s attack",
    "dismiss": "Dismissed: **Mira** attacks Kobold 2 and Kobold 3",
    "applyall": "**Kobold 3** evades Mira’s attack",
    "attack": "Kael attacks",
    "attackform": "**Kobold 1** evades Kael’s attack",
    "act": "I followed standing orders for Kael, Mira and Oren",
    "away": "For which character?",
    "redo": "counts again",
    "fill": "**Pip** regains 8 HP",
    "again": "**What happened to you**",
    "confirm": "an upgrade never changes an old result",
    "forget": "Your Discord id is erased",
    "giveback": "**Skyfarers** now plays in",
    "wake": "**Salts ×1** → Mira",
    "panel": "**Cleave** → Ogre",
    "use": "**Kael** attacks Ogre with Cleave for **7**",
    "paneldone": "✅ **Kael**",
    "aim": "**Cleave** → Wolf",
    "plan": "**Ogre** → Kael",
    "planenemy": "Ogre uses…",
    "planskill": "**Ogre** → Kael · Roar",
    "plantargets": "**Ogre** → Oren",
    "asplanned": "**Oren** takes 3 DMG from Wolf’s attack",
    "correctform": "amount 5 → 2",
    "join": "Join Delvers",
    "joinagain": "Join Delvers",
    "joinform": "**Sefa** joins the party",
    "keep": "DEX none → +3",
    "edit": "Edit Kael",
    "editform": "Max HP 20 → 24",
    "end": "**The battle is over**",
    "reveal": "**Bat 1 and Bat 2** appear",
    "skipturn": "Rat did not act",
    "nights": "after 2 nights in camp",
    "cancel": "Cancelled",
    "correctagain": "Correct entry 3",
    "import": "imported",
    "earlier": "takes 9 DMG",
}


def assert_still_accepted(now, frozen, path=""):
    """Every released option is there, of its type and with its choices, and nothing new is required."""
    options = {each["name"]: each for each in now.get("options", ())}
    released = {each["name"]: each for each in frozen.get("options", ())}
    assert now["type"] == frozen["type"], path
    assert set(frozen.get("contexts") or ()) <= set(now.get("contexts") or ()), path
    assert all(choice in now.get("choices", ()) for choice in frozen.get("choices", ())), path
    assert "choices" in frozen or "choices" not in now, path
    assert released.keys() <= options.keys(), path
    for name, option in options.items():
        assert not option.get("required") or released.get(name, {}).get("required"), f"{path} {name}"
        if name in released:
            assert_still_accepted(option, released[name], f"{path} {name}")


@each_format
async def test_every_released_command_takes_what_it_took(empty_world, folder):
    tree = empty_world.bot.tree
    now = [command.to_dict(tree) for command in tree.get_commands()]
    assert_still_accepted(
        {"type": 0, "options": now}, {"type": 0, "options": json.loads((folder / "commands.json").read_bytes())}
    )


def test_every_released_control_is_pressed():
    assert RESULTS.keys() == FIRST_POSTED_IN.keys() == set(ButtonAction)


@pytest.mark.parametrize("action", RESULTS)
async def test_a_control_that_the_release_posted_does_what_it_did(empty_world, action):
    world, folder = empty_world, FIRST_POSTED_IN[action]
    control = POSTED[folder]["controls"][action]
    await world.open_frozen(folder / "controls.db", POSTED[folder]["people"])
    world.dice.show(*[2] * 20)
    if "form" in control:
        shown = (await world.gm.submit_id(control["id"], **control["form"])).text
    else:
        person = getattr(world, control["by"])
        post = world.post_as_the_bot(person, **control["message"])
        posted = post.everything
        answer = await person.press_id(post, control["id"], control["values"])
        assert answer.refused == (action == "confirm")
        redrawn = set(post.everything.splitlines()) - set(posted.splitlines())
        shown = "\n".join([answer.text, *redrawn, (answer.result.modal or {}).get("title", "")])
    assert RESULTS[action] in shown


async def test_the_same_play_posts_controls_with_the_released_labels_and_ids(world):
    def labels(controls):
        return {action: control["label"] for action, control in controls.items()}

    assert labels(await post_every_control(world)) == labels(POSTED[FORMATS[0]]["controls"])
