"""Linking parties to channels, forums and categories."""

from bot.errors import Refusal
from bot.rules.names import key
from bot.service.running import Linked
from bot.service.service import Service
from bot.service.table import Request, Table
from bot.store import parties


async def party_to_link(service: Service, request: Request, name: str | None, where: tuple[int, ...]) -> int:
    """The party that the asker runs: the one they name, or the one that plays here, or their only one."""
    run = {table.stored.id: table.campaign.name for table in await service.parties_of(request) if table.is_gm}
    if not run:
        raise Refusal("Only a GM can link a party, and you run none in this server. /party create starts one.")
    here = await parties.linked(service.db, request.guild, request.places)
    if name:
        chosen = [party for party, called in run.items() if key(called) == key(name)]
    else:
        chosen = [here] if here and here in run else list(run)
    if len(chosen) != 1:
        raise Refusal(f"Say which party to link, with the party option. You run {', '.join(run.values())}.")
    if await party_at(service, request, where[0]) == chosen[0]:
        raise Refusal(f"{run[chosen[0]]} already plays there. To link another party, use the party option.")
    await service.require_free(request, where)
    return chosen[0]


async def party_at(service: Service, request: Request, channel: int) -> int | None:
    return await parties.linked(service.db, request.guild, (channel,))


def link(table: Table, channel: int) -> None:
    table.links[channel] = True
    table.play.tell(Linked(table.campaign.name, channel, linked=True))


def unlink(table: Table, channel: int) -> None:
    if table.request.party is None:
        raise Refusal("That channel has no link of its own. Name the parent channel or category that has one.")
    table.links[channel] = False
    table.play.tell(Linked(table.campaign.name, channel, linked=False))
