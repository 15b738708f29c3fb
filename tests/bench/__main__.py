"""Measures the bot beside its baselines: `uv run python -m tests.bench [measure ...]`."""

import asyncio
import logging
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import boards, commands, corrections, large, memory, rate_limits, rules, stalls, throughput, upgrades

MEASURES = {
    "command": commands.against_a_bare_command,
    "scale": commands.against_a_new_database,
    "remembered": commands.against_remembering_nothing,
    "skills": commands.against_having_no_skills,
    "correction": corrections.of_200_entries,
    "size": corrections.at_the_limit_of_size,
    "entry": large.size_of_a_hit,
    "fight": large.correction_in_a_large_fight,
    "upgrade": upgrades.of_100_000_entries,
    "stalls": stalls.while_another_does_its_worst,
    "journal": stalls.at_100_000_entries,
    "limits": rate_limits.under_discords_limits,
    "boards": boards.with_10_000_stale,
    "log": memory.of_a_huge_log,
    "throughput": throughput.against_bare_transactions,
    "dice": rules.dice_against_d20,
    "time": rules.a_year_against_a_day,
    "memory": memory.against_an_idle_bot,
}


async def main(names):
    print("| Measure | Fluxward | Baseline | Result |\n|---|---|---|---|")
    for name in names:
        # Beside the real database, because /tmp may be memory, where a commit costs nothing.
        with TemporaryDirectory(dir="data") as folder:
            async for row in MEASURES[name](Path(folder).resolve()):
                print(f"| {' | '.join(row)} |", flush=True)


logging.basicConfig(level=logging.ERROR)
if unknown := set(sys.argv[1:]) - set(MEASURES):
    sys.exit(f"There is no measure {', '.join(unknown)}. Choose from {', '.join(MEASURES)}.")
asyncio.run(main(sys.argv[1:] or MEASURES))
