"""Each way to install, into a new environment outside the checkout. They need a package index, so they are opt-in."""

import os
import re
import shlex
import subprocess
from pathlib import Path
from urllib.request import urlopen

import pytest

CHECKOUT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(not os.environ.get("TEST_INSTALLS"), reason="TEST_INSTALLS is not set")


def uv(*arguments):
    subprocess.run([os.environ.get("UV", "uv"), "--quiet", *arguments], check=True)


def installed(folder, *requirements):
    uv("venv", "--allow-existing", folder / "venv")
    uv("pip", "install", "--python", folder / "venv", *requirements)
    return folder / "venv" / "bin"


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl")).as_uri()


async def lands_a_hit(host, *arguments, program):
    process, session = await host.start(*arguments, program=program)
    await host.create_party(session)
    assert "takes 7 DMG" in await host.discord.type(session, "damage", target="Kael", amount="7")
    assert await host.stop(process) == 0


async def test_an_install_from_git_runs_the_bot(host):
    await lands_a_hit(host, program=installed(host.folder, f"fluxward @ git+{CHECKOUT.as_uri()}") / "fluxward")


async def test_an_installed_wheel_runs_the_bot_and_with_its_extra_the_demo(host):
    url = wheel(host.folder)
    fluxward = installed(host.folder, f"fluxward @ {url}") / "fluxward"
    await lands_a_hit(host, program=fluxward)
    assert "needs its extra" in (await host.run("demo", program=fluxward))[1]

    installed(host.folder, f"fluxward[demo] @ {url}")
    demo = await host.spawn("demo", "--no-browser", program=fluxward)
    address = re.search(r"http://127\.0\.0\.1:\S+", (await demo.stdout.readline()).decode())[0]
    with urlopen(address) as page:
        assert b"<html" in page.read()


async def test_the_procfile_runs_from_the_pinned_requirements(host):
    programs = installed(host.folder, "--requirements", CHECKOUT / "requirements.txt")
    (host.folder / "bot").symlink_to(CHECKOUT / "bot")
    program, *arguments = shlex.split((CHECKOUT / "Procfile").read_text().removeprefix("worker:"))
    await lands_a_hit(host, *arguments, program=programs / program)
