"""Creatures that hold all the skills and items they may: the size of an entry, and a correction in a large fight."""

import asyncio
import time

from bot.actions.battle import EnemiesAttack, NextRound, StartBattle
from bot.actions.damage import Damage
from bot.actions.enemies import AddEnemies
from bot.actions.revisions import Correct
from bot.actions.sheets import CreateCharacter
from bot.actions.skills import DefineSkill
from bot.app import system_roll
from bot.parsing import skills
from bot.parsing.sheets import sheet
from bot.rules.combat import enemies_turn
from bot.rules.overrides import DEFAULT
from bot.service.revise import previews
from bot.service.run.runner import Runner
from bot.ui import replies
from tests.audit import opened
from tests.bench.throughput import found, hit, request

SKILL, _ = skills.read({"damage": "1d8+2 Wava", "save": "DEX 14", "round_damage": "1d4", "lasts": "2 rounds"}, DEFAULT)
ITEM, _ = skills.read({"heal": "2d4"}, DEFAULT)


async def play(runner, party, action):
    """Carries out an action, or what a function builds, and draws its answer."""
    build = action if callable(action) else lambda _: action
    outcome, _ = await runner.run(request(party), Damage, build, lambda done: (done, replies.reply(done)))
    return outcome


async def arm_everyone(runner, party):
    for number in range(20):
        for name, parts, more in ((f"Skill {number}", SKILL, None), (f"Item {number}", ITEM, 3)):

            def define(find, name=name, parts=parts, more=more):
                return DefineSkill(tuple(each.id for each in find.party.creatures), name, parts, more)

            await play(runner, party, define)


async def size_of_a_hit(folder):
    sizes = []
    async with opened(folder / "fluxward.db") as db:
        runner = Runner(db, lambda sides: 3)
        for party in (1, 2):
            await found(runner, party)
            if party == 1:
                await arm_everyone(runner, party)
            seq = (await play(runner, party, hit)).entry.seq
            ((size,),) = await db.fetch("SELECT size FROM journal WHERE party_id = $1 AND seq = $2", party, seq)
            sizes.append(size)
    armed, plain = sizes
    name = "A hit’s entry where its target has 20 skills and 20 items, against none"
    yield name, f"{armed} bytes", f"{plain} bytes", f"{armed / plain:.2f}×"


async def correction_in_a_large_fight(folder):
    async with opened(folder / "fluxward.db") as db:
        runner = Runner(db, system_roll)
        await found(runner, 1)
        for number in range(45):
            await play(runner, 1, CreateCharacter(sheet(name=f"Hero {number}", hp=10**6, affinity="Wava")))
        await play(runner, 1, AddEnemies(sheet(name="Goblin", hp=10**6), 80))
        await arm_everyone(runner, 1)
        await play(runner, 1, StartBattle())
        first = (await play(runner, 1, hit)).entry.seq
        for _ in range(10):
            for _ in range(18):
                await play(runner, 1, hit)
            await play(runner, 1, lambda find: EnemiesAttack(enemies_turn.plan(find.party, {})))
            await play(runner, 1, NextRound())

        holds = []
        ticking = asyncio.create_task(note_holds(holds))
        start = time.perf_counter()
        asked = await play(runner, 1, Correct(entry=first, amount="20"))
        done = await play(runner, 1, lambda find: previews.confirmation(find.loaded, asked.question.id))
        seconds = time.perf_counter() - start
        ticking.cancel()
    assert done.entry.seq == first + 201
    name = "Correcting a hit 200 actions back, among 130 such creatures and past ten enemies’ turns"
    yield name, f"{seconds:.1f} s, holding the event loop for {max(holds) * 1000:.0f} ms at most", "", ""


async def note_holds(holds):
    while True:
        start = time.perf_counter()
        await asyncio.sleep(0.002)
        holds.append(time.perf_counter() - start - 0.002)
