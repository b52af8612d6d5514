"""Answer a button, a menu or a form."""

from typing import Any

import discord

from bot.answers import dispatch
from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.reply import Reply, Status
from bot.client import decks, judges
from bot.client.app import Interaction
from bot.client.controls import Click, Control, call_of, home_of
from bot.client.delivery import best_effort
from bot.client.interactions import Showing, deliver, on_error, tell

_EXPIRED = Reply("That button has expired. Ask again for a new one.", status=Status.INVALID)
_NOT_YOURS = Reply("Only the member who asked can do that.", status=Status.INVALID)


async def clicked(interaction: Interaction) -> None:
    try:
        await _answer(interaction)
    except Exception as error:
        await on_error(interaction, error)


async def _answer(interaction: Interaction) -> None:
    data: Any = interaction.data
    control, message = Control.read(data["custom_id"]), interaction.message
    if control and interaction.type is discord.InteractionType.modal_submit:
        return await (
            decks.submitted(interaction, control)
            if control.verb is Click.DECK
            else judges.save_ruling(interaction)
        )
    if not control or not message:
        return await tell(interaction, _EXPIRED)
    if control.verb is Click.JUDGE:
        return await judges.call_judges(interaction, control, message)
    if control.verb is Click.RULE:
        return await judges.offer_form(interaction, control)
    own = control.asker == interaction.user.id
    if control.verb is Click.DISMISS:
        return await (_dismiss(interaction) if own else tell(interaction, _NOT_YOURS))

    async def work(context: Context) -> list[Reply]:
        call = await call_of(control.token or data["values"][0], context.store, context.place.server)
        if not call or not (command := COMMANDS.get(call.command)):
            return [_EXPIRED]
        # Somebody else's "Pay 3 energy" would spend the clicker's own.
        if command.writes and not (own or command.moderators_only or control.verb is Click.SHARE):
            return [_NOT_YOURS]
        return [await dispatch.answer(context, call)]

    in_place = control.verb is Click.SHARE or (own and control.verb not in (Click.PEEK, Click.SLOW))
    slow = control.verb is Click.SLOW
    showing = Showing(
        private=message.flags.ephemeral or not (in_place or (slow and own)),
        slow=slow,
        in_place=in_place,
        asker=control.asker if in_place else None,
        page=control.page if control.verb is Click.TURN else 0,
        home=home_of(message) if in_place and control.verb is not Click.SWAP else "",
    )
    # Of two clicks at once, the later total must be the one that stays on the screen.
    turn = interaction.client.turn(message.id if in_place else interaction.id)
    if turn.locked():
        with best_effort("acknowledge a click"):
            await interaction.response.defer()
    async with turn:
        return await deliver(interaction, work, showing)


async def _dismiss(interaction: Interaction) -> None:
    with best_effort("dismiss a reply"):
        await interaction.response.defer()
        await interaction.delete_original_response()
