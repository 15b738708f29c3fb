"""Plays the demo in Chromium, as a person would."""

import asyncio
import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Chromium heeds only the last list of features, so this one repeats those of Playwright's that bear on these tests.
_UNWANTED_FEATURES = [
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch", "AimEnabled", "LensOverlay"),
    *("MediaRouter", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"),
    *("DestroyProfileOnBrowserClose", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    # Each window would otherwise start a renderer for an address bar that nobody sees.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "WebUIReloadButton"),
    *("PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
]
_FRUGAL = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(_UNWANTED_FEATURES)}"]


class Browser:
    def __init__(self, page, by_touch):
        self.page, self._by_touch, self.errors = page, by_touch, []
        self.messages, self.guide = page.locator("main article"), page.locator("#guide")
        self.line, self.hint = page.locator("#line"), page.locator("#hint")
        page.on("pageerror", lambda error: self.errors.append(error))

    @classmethod
    @asynccontextmanager
    async def open(cls, chromium, url, **device):
        """A page in a context of its own, which shares no storage or cache with another."""
        async with await chromium.new_context(**device) as context:
            browser = cls(await context.new_page(), device.get("has_touch"))
            await browser.page.goto(url)
            await expect(browser.guide).to_contain_text("Next ▸")
            yield browser
            assert not browser.errors

    async def tap(self, control):
        await (control.tap() if self._by_touch else control.click())
        await self.settled()

    async def settled(self):
        await self.page.locator("body[aria-busy=false]").wait_for()

    async def become(self, name):
        await self.tap(self.page.locator("#people").get_by_text(name))

    async def press(self, label):
        """The newest button with that label, or else the menu's option."""
        dialog = self.page.locator("dialog[open]")
        within = dialog if await dialog.count() else self.page.locator("header, main")
        if await (buttons := within.locator("button", has_text=label)).count():
            return await self.tap(buttons.last)
        await self.page.locator("main select").last.select_option(label=label)
        return await self.settled()

    async def fill_in(self, *ticked, **texts):
        """Sends the form that is open."""
        dialog = self.page.locator("dialog[open]")
        for name, words in texts.items():
            await dialog.locator(f"[name={name}]").fill(words)
        for label in ticked:
            await self.tap(dialog.locator("label", has_text=label))
        await self.press("Submit")

    async def type(self, command):
        """Key by key on a desktop. A phone's keyboard hands its text over whole."""
        keyboard = self.page.keyboard
        await self.tap(self.line)
        await (keyboard.insert_text(command) if self._by_touch else keyboard.type(command))
        await self.send()

    async def send(self):
        if self._by_touch:
            return await self.tap(self.page.locator("#composer").get_by_text("Send"))
        await self.page.keyboard.press("Enter")
        return await self.settled()

    async def follow_the_step(self):
        """Does what the guide says. False once the tour is over."""
        if "That was the tour" in await self.guide.inner_text():
            return False
        if await (turn := self.guide.locator("button")).count():
            await self.tap(turn)
        parts = await self.guide.locator("code, strong").evaluate_all("all => all.map(each => each.textContent)")
        for part in parts:
            await (self.type(part) if part.startswith("/") else self.press(part))
        if "Join" in parts:
            await self.fill_in("Nirum", name="Sefa", hp="16", fhp="4", stats="Defense 1")
        return True

    async def sees(self, words):
        """A day-old message may wait out two of the channel's quotas for its edit."""
        await expect(self.messages.filter(has_text=words).last).to_be_attached(timeout=20_000)

    async def fits_the_screen(self):
        """The guide and Send are wholly in view, and nothing scrolls sideways."""
        parts = (self.guide, self.page.locator("#composer button").last)
        await asyncio.gather(*(expect(part).to_be_in_viewport(ratio=0.99) for part in parts))
        widths = "[document.documentElement, messages].every(each => each.scrollWidth <= each.clientWidth)"
        return await self.page.evaluate(widths)


@asynccontextmanager
async def running_chromium():
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE + _FRUGAL)
        yield chromium
        await chromium.close()


@asynccontextmanager
async def demo(host, chromium, device, *arguments):
    process = await host.spawn("demo", "--no-browser", *arguments)
    url = re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
    async with Browser.open(chromium, url, **device) as browser:
        yield browser
    assert await host.stop(process) == 0
    assert host.log == "" and not host.database.exists()
