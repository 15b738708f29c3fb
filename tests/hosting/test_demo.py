"""The demo in Chromium, with real typing and taps."""

import re
from pathlib import Path

import pytest
import pytest_asyncio

from tests.hosting.host import Host

expect = pytest.importorskip("playwright.async_api").expect

from tests.hosting.browser import CHROMIUM, DESKTOP, PHONE, demo, running_chromium  # noqa: E402

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
    pytest.mark.asyncio(loop_scope="module"),
]
ROSTER = Path(__file__).parents[2] / "data" / "roster.csv"
SEEN_ON_THE_WAY = {
    "rescue": ["What happened to Mira was taken back", "The party rests for 9 h", "Entry 9 is corrected", "Sefa joins"],
    "battle": [
        "by Mira’s Tide lash",
        "from Kobold 1’s attack",
        "Potion: 1 left",
        "from Poison",
        "This reminder is over",
        "GM, the table is yours",
    ],
    "journey": [
        "4 rations eaten",
        "Mira came round",
        "at an inn",
        "I followed standing orders for Oren",
        "Nothing is waiting for you",
    ],
}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    async with running_chromium() as chromium:
        yield chromium


@pytest_asyncio.fixture(loop_scope="module")
async def host(tmp_path, launcher):
    """As everywhere else, but on the event loop that Chromium is driven from."""
    async with Host.open(tmp_path, launcher) as host:
        yield host


@pytest.mark.parametrize(("scene", "device"), [("rescue", DESKTOP), ("battle", PHONE), ("journey", PHONE)])
async def test_each_scene_is_played_by_its_own_steps(host, chromium, scene, device):
    async with demo(host, chromium, device, *([] if scene == "rescue" else ["--scene", scene])) as browser:
        # The dice are real, and sixty presses all but never give fewer than two of a type.
        for _ in range(70):
            if not await browser.follow_the_step():
                break
            assert await browser.fits_the_screen() and not await browser.hint.inner_text()
        await expect(browser.guide).to_contain_text("That was the tour")
        await expect(browser.messages.last).to_be_in_viewport()
        for words in SEEN_ON_THE_WAY[scene]:
            await browser.sees(words)


async def test_hints_suggestions_files_pins_and_links_on_a_phone(host, chromium):
    async with demo(host, chromium, PHONE) as browser:
        page = browser.page
        await browser.become("GM")
        posted = await browser.messages.count()
        await browser.type("/enemy add name:Ogre hp:lots")
        assert "whole number" in await browser.hint.inner_text() and await browser.messages.count() == posted

        await browser.line.fill("/dam")
        for label in ("/damage", "target:", "Oren", "amount:"):
            await browser.tap(page.locator("#suggestions button", has_text=label).first)
        await page.keyboard.type("9 # <b>ouch</b>")
        assert await browser.fits_the_screen()
        await browser.send()
        await expect(browser.messages.last).to_contain_text("<b>ouch</b>")
        await expect(browser.messages.last).to_be_in_viewport()
        await browser.sees("Oren · HP 18/25")
        await browser.press("Pins")
        await expect(page.locator("dialog")).to_contain_text("Oren · HP 18/25")
        await browser.press("Close")

        await page.locator("#file").set_input_files(ROSTER)
        await browser.type("/party import")
        await browser.sees("Roster imported")
        await browser.type("/party export")
        async with page.expect_download() as download:
            await browser.tap(page.get_by_text("skyfarers.json"))
        assert "Brannoch" in Path(await (await download.value).path()).read_text()

        await browser.become("Oren")
        assert not await page.get_by_text("skyfarers.json").count()
        await browser.type("/recap")
        await browser.tap(browser.messages.last.locator("p", has_text="takes 7").get_by_text("jump"))
        await expect(page.locator("article.found")).to_contain_text("Oren takes 7")
        await expect(page.locator("article.found")).to_be_in_viewport()


async def test_a_new_player_joins_fights_rescues_and_rests_without_typing_a_command(host, chromium):
    async with demo(host, chromium, PHONE, "--empty") as browser:

        async def as_the_gm(*commands):
            await browser.become("GM")
            await browser.line.fill("\n".join(commands))
            await browser.send()
            await browser.become("Sefa")

        await as_the_gm("/party create name:Skyfarers", "/character create name:Mira hp:9 affinity:Wava player:@Mira")
        await browser.press("Join")
        await browser.fill_in("Nirum", name="Sefa", hp="16", fhp="4", stats="Focus 50, CON +3")
        await as_the_gm("/party board", "/enemy add name:Wolf hp:5", "/battle start")
        await browser.press(re.compile("Attack$"))
        await browser.fill_in(dice="1d4+5", name="Jab")
        await browser.press("Done")
        await as_the_gm("/damage target:Mira amount:20", "/wound add target:Sefa effect:Speed", "/battle next")
        # Fifty dice all but never hold fewer than two of a type, and outside battle there is another roll.
        await as_the_gm("/battle end")
        while not await browser.messages.filter(has_text="Mira is back up").count():
            await browser.press("Give Wava")
        await as_the_gm("/rest")
        for label in ("Treat a wound", "Treat Minor", "Pins", "Catch up"):
            await browser.press(label)
        for words in ("Wolf is defeated by Sefa’s Jab", "Sefa’s Minor wound", "What happened"):
            await browser.sees(words)
        assert await browser.fits_the_screen() and not await browser.page.get_by_text("Sefa used /").count()


BOSS_FIGHT = """
/party create name:Skyfarers
/character create name:Kael hp:90 affinity:Fenil player:@Kael
/character create name:Mira hp:90 affinity:Wava player:@Mira
/character create name:Oren hp:90 affinity:Lumir player:@Oren
/skill add owner:party name:Strike damage:1d6
/enemy add name:Drake hp:200 group:Lair
/skill add owner:Drake name:Bite damage:1d8
/skill add owner:Drake name:Claw damage:1d4
/skill add owner:Drake name:Maul then:Bite, Claw, Claw
/skill add owner:Drake name:Breath cost:recharge 5-6 damage:2d6 save:DEX 14 targets:enemies
/skill add owner:Drake name:Drain damage:6 heal:3 HP
/skill add owner:Drake name:Glare save:CON 30 condition:Stunned lasts:save ends
/enemy add name:Kobold hp:7 count:2 attack:1d4 group:Minions
"""


async def test_a_boss_fight_of_four_rounds_takes_the_gm_two_commands(host, chromium):
    async with demo(host, chromium, PHONE, "--empty") as browser:

        async def pick(label):
            menu = browser.page.locator(
                "main select", has=browser.page.locator(f"option:text-matches('^{label}')")
            ).last
            value = await menu.locator(f"option:text-matches('^{label}')").last.get_attribute("value")
            await menu.select_option(value=value)
            await browser.settled()

        await browser.become("GM")
        await browser.line.fill(BOSS_FIGHT.strip())
        await browser.send()
        await browser.type("/battle start group:Lair")
        for power in (None, "Maul", "Drain", "Glare"):
            for player in ("Kael", "Mira", "Oren"):
                await browser.become(player)
                for label in ("Roll Flux", "Strike", "Done"):
                    await browser.press(label)
            await browser.become("GM")
            if power == "Maul":
                await browser.type("/enemy reveal target:Minions")
            await browser.press("Enemies attack")
            if power:
                await pick("Drake")
                await pick(power)
            await browser.press("Attack as planned")
            await browser.press("Next round")
            assert await browser.fits_the_screen()
        for words in (
            "Drake’s Breath",
            "Drake’s Claw",
            "Kobold 2’s",
            "by Drake’s Drain",
            "save ends, from the next round",
        ):
            await browser.sees(words)
        await browser.become("Kael")
        await expect(browser.messages.filter(has_text="Waiting for the GM")).to_have_count(0, timeout=20_000)
        channel = [words for words in await browser.messages.all_inner_texts() if "only you see this" not in words]
        fight = channel[next(place for place, words in enumerate(channel) if "The battle begins" in words) :]
        attacks = [words for words in fight if "attacks Drake" in words]
        assert len(fight) <= 30 and len(attacks) == 12 and all("Hit Drake with" in words for words in attacks)


async def test_menus_mentions_double_taps_pins_reloads_and_the_keyboard(host, chromium):
    async with demo(host, chromium, PHONE) as browser:
        page = browser.page
        await browser.become("GM")
        await browser.tap(browser.messages.filter(has_text="Kael takes").get_by_label("Apps"))
        await browser.press("Correct")
        await expect(page.locator("dialog [name=amount]")).to_have_value("2d6+3")
        await browser.fill_in(amount="1")
        await browser.sees("Entry 8 is corrected")

        await browser.tap(browser.messages.filter(has_text="Mira takes").get_by_text("Undo"))
        await browser.messages.last.get_by_text("Confirm", exact=True).evaluate("b => { b.click(); b.click() }")
        await browser.settled()
        assert not await browser.hint.inner_text() and await browser.messages.filter(has_text="is undone").count() == 2
        await browser.type("/damage target:Kael amount:99")
        await expect(browser.guide).to_contain_text("Make camp")

        await browser.press("Pins")
        await page.evaluate("""fetch("send", {method: "POST", body: '{"who": "GM", "text": "/tension add"}'})""")
        await expect(page.locator("dialog")).to_contain_text("Tension 3/6", timeout=8000)
        await browser.press("Close")

        await browser.become("Oren")
        await page.reload()
        await expect(browser.line).to_have_attribute("placeholder", "Type / as Oren")
        await browser.tap(page.get_by_label("Members"))
        await browser.tap(page.locator("dialog .row", has_text="Oren").get_by_text("Sheet"))
        await browser.tap(browser.messages.last.get_by_text("/skill add"))
        await expect(browser.line).to_have_value("/skill add ")
        await expect(page.locator("#suggestions button").first).to_be_visible()
        await page.keyboard.press("Shift+Tab")
        await expect(browser.line).to_have_value("/skill add ")

        await page.locator("main button", has_text="Give Fenil").last.focus()
        await page.keyboard.press("Enter")
        await browser.settled()
        assert await page.evaluate("Boolean(document.activeElement.closest('main article'))")

        await browser.line.fill("/log chart:True")
        await browser.send()
        await expect(page.locator("main img")).to_be_in_viewport(ratio=0.9)
        old = await page.request.get(page.url.rstrip("/") + "x/")
        assert old.status == 404 and "new address" in await old.text()


async def test_the_guide_follows_an_undo_and_one_of_two_previews_and_an_arrow_picks_nothing(host, chromium):
    async with demo(host, chromium, DESKTOP) as browser:
        await browser.become("GM")
        await browser.page.locator("main select").last.focus()
        for key in ("ArrowDown", "Escape"):
            await browser.page.keyboard.press(key)
        await browser.press("Leave behind")
        await expect(browser.guide).not_to_contain_text("Mira is down")
        for label in ("Undo", "Confirm"):
            await browser.press(label)
        await expect(browser.guide).to_contain_text("Mira is down")
        assert not await browser.messages.filter(has_text="now has a Minor wound").count()
        while "preview" not in await browser.guide.inner_text():
            await browser.follow_the_step()
        await browser.type("/correct entry:9 amount:2")
        await browser.press("Confirm")
        await expect(browser.guide).to_contain_text("A newcomer")
