"""What falls due while the process is down, and buttons that are pressed in the next one."""

import json

from tests.audit import opened
from tests.hosting.host import until

HOUR = 3600


async def let_real_time_pass(location, seconds):
    """Moves every stored time back, which to the next process is the same."""
    async with opened(location) as db:
        [(document,)] = await db.fetch("SELECT campaign FROM parties")
        campaign = json.loads(document)
        campaign["waits_began"] = {key: began - seconds for key, began in campaign["waits_began"].items()}
        for reminder in campaign["reminders"].values():
            reminder["since"] -= seconds
        await db.fetch("UPDATE parties SET remind_at = remind_at - $1, campaign = $2", seconds, json.dumps(campaign))


async def test_a_reminder_and_a_deadline_that_fall_due_while_the_bot_is_down_come_once_it_is_back(host):
    stand_in, (process, session) = host.discord, await host.start()
    stand_in.limits_calls = False

    def posted(words):
        return sum(words in each for each in stand_in.channel_posts)

    await host.create_party(session)
    await stand_in.type(session, "party settings", remind_after=24, deadline=36)
    await stand_in.type(session, "battle start")
    for hours, words in ((25, "is waiting for"), (11.5, "The deadline has passed")):
        await host.stop(process)
        assert not posted(words)
        await let_real_time_pass(host.database, int(hours * HOUR))
        process, session = await host.start()
        await until(lambda words=words: posted(words))
    assert (posted("is waiting for"), posted("The deadline has passed")) == (1, 1)
    assert "I followed standing orders for Kael" in await stand_in.type(session, "log")


async def test_each_new_button_is_answered_by_the_process_after_the_one_that_posted_it(host):
    stand_in, (process, session) = host.discord, await host.start()
    stand_in.limits_calls = False

    async def posts(label, command, **options):
        await stand_in.type(session, command, **options)
        await until(lambda: label in stand_in.buttons)
        return stand_in.buttons.pop(label)

    async def restart():
        process.kill()
        await process.wait()
        return await host.start()

    def in_party(channel):
        return lambda label, command, **options: posts(label, command, channel=channel, **options)

    for channel in range(50, 56):
        await host.create_party(session, channel)
        await stand_in.type(session, "damage", channel=channel, target="Kael", amount="9")
    for channel in (50, 51):
        await stand_in.type(session, "enemy add", channel=channel, name="Rat", hp=3, attack="1")
        await stand_in.press(session, await in_party(channel)("Enemies attack", "battle start"), channel)
        if channel == 50:
            skip = stand_in.buttons["Skip their turn"]
    del stand_in.buttons["Next round"]
    await stand_in.press(session, stand_in.buttons["Attack as planned"], 51, private=True)
    await until(lambda: ":receipt." in stand_in.buttons.get("Next round", ""))
    pressed = [(50, skip, "Rat did not act"), (51, stand_in.buttons["Next round"], "from Rat’s attack")]
    pressed.append((52, await in_party(52)("Safe camps", "time pass", duration="2 days"), "after 2 nights in camp"))
    pressed.append((53, await in_party(53)("Cancel", "correct", amount="1000000"), "Cancelled"))
    empty = json.dumps({"format": 4, "day": 9, "time": "08:00", "characters": []}).encode()
    stand_in.buttons.pop("Confirm")
    pressed.append((54, await in_party(54)("Confirm", "party import", file=("party.json", empty)), "imported"))
    for _ in range(12):
        await stand_in.type(session, "damage", channel=55, target="Kael", amount="1")
    pressed.append((55, await in_party(55)("Earlier", "recap"), "takes 9 DMG"))
    pressed.append((55, "fw:correctagain:6:3::", "Correct entry 3"))

    process, session = await restart()
    for channel, button, words in pressed:
        assert words in await stand_in.press(session, button, channel, private=channel != 51)
    assert "Round 2" in await stand_in.type(session, "status", channel=51)
    assert "Traceback" not in host.log
