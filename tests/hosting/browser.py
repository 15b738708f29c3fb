"""Plays the demo in Chromium, as a person would."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Browser:
    def __init__(self, page):
        self.page = page
        self.messages = page.get_by_role("log").get_by_role("article")

    @classmethod
    @asynccontextmanager
    async def open(cls, chromium, url, **view):
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)
            page = await browser.new_page(**view)
            await page.goto(url)
            yield await cls(page).settled()

    async def settled(self):
        await self.page.wait_for_timeout(150)
        while not await self.page.evaluate("() => window.simcordPreview?.ready"):
            await self.page.wait_for_timeout(50)
        return self

    async def become(self, name):
        await self.page.get_by_label("Viewing as", exact=True).select_option(label=name)
        await self.settled()

    async def press(self, label):
        await self.messages.get_by_role("button", name=label).last.click()
        await self.settled()

    async def pick(self, menu, option):
        await self.page.get_by_role("combobox", name=menu).last.click()
        await self.page.get_by_role("listbox").get_by_role("option", name=option).first.click()
        await self.settled()

    async def type(self, command, /, **options):
        page = self.page
        await page.get_by_role("textbox", name="Message", exact=True).fill(f"/{command}")
        await page.get_by_role("option").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
        for name, value in options.items():
            field = page.locator(f"input[data-option={name}]")
            if not await field.count():
                await page.get_by_role("button", name=re.compile(r"^\+\d+ ")).last.click()
                await page.get_by_role("option").filter(has=page.get_by_text(name, exact=True)).click()
            await field.fill(str(value))
            await self.settled()
        await page.get_by_role("button", name="Send").click()
        await self.settled()

    async def sees(self, words):
        await expect(self.messages.filter(has_text=words).last).to_be_visible()
