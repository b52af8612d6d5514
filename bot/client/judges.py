"""The Call a judge button, and the form in which a judge saves their answer as a house ruling."""

from dataclasses import replace
from typing import Any

import discord

from bot.answers import dispatch
from bot.answers.commands import LONGEST_NAME, LONGEST_TEXT
from bot.answers.context import Context
from bot.answers.reply import Call, Reply, Status
from bot.answers.server.config import judges_role
from bot.client.app import Interaction
from bot.client.controls import Click, Control, Panel, call_of
from bot.client.delivery import best_effort
from bot.client.interactions import Showing, context_of, deliver, filled_in, show_form, tell

_NO_JUDGES = Reply("This server has no judges to call any more.", status=Status.INVALID)
_NOT_A_JUDGE = Reply("Only a member of the judges’ role can do that.", status=Status.INVALID)


async def call_judges(interaction: Interaction, control: Control, message: discord.Message) -> None:
    """The only message that ever pings, and it holds no word of any member's."""
    context = context_of(interaction)
    if not (role := judges_role(context)):
        return await tell(interaction, _NO_JUDGES)
    if refused := interaction.client.judge_calls.count(context.place.server, context.member.id, message.id):
        return await tell(interaction, refused)
    panel = Panel(context.member.id)
    panel.button("Save my answer as a house ruling", Click.RULE, control.token)
    with best_effort("call a judge"):
        await interaction.response.send_message(
            f"<@&{role}>: {interaction.user.mention} asks for a judge at {message.jump_url}",
            allowed_mentions=discord.AllowedMentions(
                everyone=False, users=False, replied_user=False, roles=[discord.Object(role)]
            ),
            view=panel.view(),
        )
    return None


async def offer_form(interaction: Interaction, control: Control) -> None:
    context = context_of(interaction)
    if not _is_judge(interaction, context):
        return await tell(interaction, _NOT_A_JUDGE)
    asked = await call_of(control.token, context.store, context.place.server)
    cards = (await dispatch.answer(context, asked)).cards if asked else ()
    topic: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="topic", default=next(iter(cards), None), max_length=LONGEST_NAME
    )
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph, max_length=LONGEST_TEXT
    )
    inputs = {"The card or term that it shows under": topic, "Your answer": text}
    return await show_form(interaction, "House ruling", Control(Click.RULE, context.member.id), inputs)


async def save_ruling(interaction: Interaction) -> None:
    fields = filled_in(interaction)

    async def work(context: Context) -> list[Reply]:
        judge = replace(context, member=replace(context.member, moderator=True))
        return [
            await dispatch.answer(judge, Call("house add", {key: fields[key] for key in ("topic", "text")}))
        ]

    if _is_judge(interaction, context_of(interaction)):
        await deliver(interaction, work, Showing())
    else:
        await tell(interaction, _NOT_A_JUDGE)


def _is_judge(interaction: Interaction, context: Context) -> bool:
    role, user = judges_role(context), interaction.user
    return bool(role and isinstance(user, discord.Member) and user.get_role(role))
