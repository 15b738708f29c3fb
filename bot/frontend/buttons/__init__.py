"""Every button, menu and form. They are routed by id alone, so all of them outlive restarts.

Start with `press.py`. The other modules are the handlers, named like the rules.
"""

from discord import Interaction, InteractionType

from bot.errors import Refusal, slash
from bot.frontend.answer.dispatcher import Dispatcher
from bot.frontend.answer.interactions import custom_id

# Importing a module registers its handlers.
from bot.frontend.buttons import (  # noqa: F401
    attacks,
    battle,
    corrections,
    history,
    orders,
    panel,
    party,
    plan,
    previews,
    rescue,
    rest,
    sheets,
    wounds,
)
from bot.frontend.buttons.press import Press
from bot.ui.kit.controls import Route
from bot.ui.kit.message import Reply


async def answer_press(dispatcher: Dispatcher, interaction: Interaction) -> None:
    """Answers an interaction if it comes from a button, a menu or a form.

    This one listener takes them all. So discord.py keeps no view in memory, and errors end where those of commands do.
    """

    async def work() -> Reply:
        try:
            route = Route.parse(custom_id(interaction))
        except ValueError:
            raise Refusal(f"I don’t know that button. {slash('recap')} has the ones that work now.") from None
        press = Press(dispatcher, interaction, route)
        return await press.handle()

    if interaction.type in (InteractionType.component, InteractionType.modal_submit):
        await dispatcher.answer(interaction, work)
