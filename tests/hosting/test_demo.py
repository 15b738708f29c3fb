import re
import shutil
import signal

import pytest

from tests.hosting.browser import Browser

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
async def test_the_demo_is_played_through_a_rescue_at_phone_width(host):
    demo = await host.spawn("demo", "--no-browser")
    url = re.search(r"http://127\.0\.0\.1:\S+", (await demo.stdout.readline()).decode())[0]
    async with Browser.open(CHROMIUM, url, viewport={"width": 390, "height": 800}) as browser:
        await browser.sees("press Give Wava")
        # The demo's dice are real, and 60 presses all but never give fewer than two.
        for _ in range(60):
            if await browser.messages.get_by_role("button", name="Give Wava").count():
                await browser.press("Give Wava")
        await browser.sees("Mira is back up")

        await browser.become("GM")
        await browser.pick("effect of Mira’s Minor wound", "Speed")
        await browser.sees("Mira now has a Minor wound (Speed −1)")
        await browser.type("party board")
        for hp in (18, 11):
            await browser.type("damage", target="Oren", amount="9")
            await browser.sees(f"Oren · HP {hp}/25")
    demo.send_signal(signal.SIGINT)
    assert await host.stop(demo) == 0
    assert host.log == "" and not host.database.exists()
