"""The demo in Chromium, with real typing and taps."""

from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.async_api").expect

from tests.hosting.browser import CHROMIUM, DESKTOP, PHONE, demo  # noqa: E402

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
ROSTER = Path(__file__).parents[2] / "data" / "roster.csv"
SEEN_ON_THE_WAY = {
    "rescue": ["What happened to Mira was taken back", "The party rests for 9 h", "Entry 9 is corrected"],
    "battle": ["by Mira’s Tide lash", "from Poison", "This reminder is over", "GM, the table is yours"],
    "journey": ["Mira came round", "at an inn", "I followed standing orders for Oren", "Nothing is waiting for you"],
}


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("scene", SEEN_ON_THE_WAY)
async def test_each_scene_is_played_by_its_own_steps(host, scene, device):
    async with demo(host, device, *([] if scene == "rescue" else ["--scene", scene])) as browser:
        # The dice are real, and sixty presses all but never give fewer than two of a type.
        for _ in range(70):
            if not await browser.follow_the_step():
                break
            assert await browser.fits_the_screen() and not await browser.hint.inner_text()
        await expect(browser.guide).to_contain_text("That was the tour")
        await expect(browser.messages.last).to_be_in_viewport()
        for words in SEEN_ON_THE_WAY[scene]:
            await browser.sees(words)


async def test_hints_suggestions_files_pins_and_links_on_a_phone(host):
    async with demo(host, PHONE) as browser:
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
